.PHONY: eval

# ARGS takes the options of tools/eval.ts, as in ARGS="--set wild --verbose".
eval: setup
	@test -n "$(CORPUS)" || { echo "usage: make eval CORPUS=DIR [ARGS=--help]" >&2; exit 64; }
	@$(RUN) tools/eval.ts "$(CORPUS)" $(ARGS)

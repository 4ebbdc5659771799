.PHONY: eval train

# ARGS takes the options of tools/eval.ts, as in ARGS="--set wild --verbose".
eval: setup
	@test -n "$(CORPUS)" || { echo "usage: make eval CORPUS=DIR [ARGS=--help]" >&2; exit 64; }
	@$(RUN) tools/eval.ts "$(CORPUS)" $(ARGS)

# Rewrites src/rules/scorer/weights.ts. The same corpus gives the same file.
train: setup
	@test -n "$(CORPUS)" || { echo "usage: make train CORPUS=DIR" >&2; exit 64; }
	@$(RUN) tools/train.ts "$(CORPUS)"

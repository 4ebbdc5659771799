.PHONY: bench

# Prints the table of docs/performance.md. ARGS takes the options of tools/bench.ts.
bench: setup
	@test -n "$(CORPUS)" || { echo "usage: make bench CORPUS=DIR [ARGS=--help]" >&2; exit 64; }
	@$(RUN) tools/bench.ts "$(CORPUS)" --v8-flags="$(V8_FLAGS)" $(ARGS)

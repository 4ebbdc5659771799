.PHONY: bench-run bubblewrap

# What `run` adds to an MCP server's start-up and to each call. Set PLUGFENCE_UNDER_TEST to time a build.
bench-run: setup bubblewrap
	$(RUN) tools/bench_run.ts

bubblewrap:
	@sh tools/install-bubblewrap.sh

test: bubblewrap

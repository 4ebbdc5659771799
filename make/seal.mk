.PHONY: bench-seal

bench-seal: setup
	$(RUN) tools/bench_seal.ts

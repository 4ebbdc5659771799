.PHONY: build bundle e2e

# auto, pinned or compat: see docs/install.md.
RUNTIME ?= auto
# Built into the binary. A larger young generation saves collections in big scans.
# So does an old generation that starts large. Growing in small steps keeps peak memory down.
# Each worker compiles its own copy of hot code, so the dearest compiler is kept for the hottest.
# Our nodes and strings come in more than the four shapes for which V8 would keep a fast path.
# Code that takes a variable for a constant is thrown away when it changes, which costs more.
# What outlives one collection still dies with its plugin, so nothing is made old from the start.
# Our loops are short, and copying their bodies costs the compiler more than it saves.
V8_FLAGS ?= --min-semi-space-size=16 --initial-old-space-size=80 --heap-growing-percent=40 \
	--invocation-count-for-turbofan=60000 --max-inlined-bytecode-size-cumulative=300 \
	--max-valid-polymorphic-map-count=16 --no-function-context-cells --no-script-context-cells \
	--no-allocation-site-pretenuring --no-turbo-loop-peeling --no-maglev-loop-peeling \
	--no-turboshaft-loop-unrolling

build: setup
	@$(RUN) tools/build.ts --runtime="$(RUNTIME)" --v8-flags="$(V8_FLAGS)"

bundle: setup
	@$(RUN) tools/build.ts --bundle-only

# The tests of whole commands. The first list runs on every platform, and the second needs Linux.
E2E := $(addprefix tests/,cli/scan_test.ts cli/doctor_test.ts manifest/command_test.ts \
	publish/gate_test.ts publish/receipt_test.ts seal/commands_test.ts seal/hook_test.ts \
	exec/verify_entrypoint_test.ts library/contract_test.ts)
ifeq ($(shell uname -s),Linux)
E2E += $(addprefix tests/guard/,run_test.ts mcp_test.ts os_engine_test.ts)
E2E += $(addprefix tests/scale/,sweep_test.ts hard_input_test.ts)
e2e: bubblewrap
endif

# A binary, or dist/bundle/main.js.
BINARY ?= dist/plugfence

# A compiled binary looks on PATH for the Deno that `run` launches.
e2e: export PATH := $(CURDIR)/.tools/bin:$(PATH)
e2e: setup
	@test -f "$(BINARY)" || { echo "There is no $(BINARY). Run make build first." >&2; exit 64; }
	PLUGFENCE_UNDER_TEST="$(abspath $(BINARY))" $(TEST) $(E2E)

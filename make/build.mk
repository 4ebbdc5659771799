.PHONY: build bundle

# auto, pinned or compat: see docs/install.md.
RUNTIME ?= auto
# Built into the binary. A larger young generation saves collections in big scans.
V8_FLAGS ?= --min-semi-space-size=16

build: setup
	@$(RUN) tools/build.ts --runtime="$(RUNTIME)" --v8-flags="$(V8_FLAGS)"

bundle: setup
	@$(RUN) tools/build.ts --bundle-only

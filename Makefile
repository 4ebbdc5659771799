DENO_VERSION := 2.9.6
DENO := .tools/bin/deno
RUN := $(DENO) run --allow-all --no-prompt
TEST := $(DENO) test --allow-all --no-prompt --no-check --parallel
PLUGFENCE := $(RUN) main.ts
INSTALLED := node_modules/.installed

export DENO_DIR := $(CURDIR)/.tools/cache
export DENO_NO_UPDATE_CHECK := 1

.DEFAULT_GOAL := demo
.PHONY: setup demo check test fmt clean

$(DENO):
	@sh tools/install-deno.sh $(DENO_VERSION) $@

# With `nodeModulesDir: manual`, this is the only Deno command that asks a registry.
$(INSTALLED): deno.json deno.lock | $(DENO)
	@echo "Installing the pinned libraries into node_modules" >&2
	@$(DENO) install --frozen --quiet
	@touch $@

setup: $(INSTALLED)
	@:

# The thief must be blocked, so exit code 1 is the expected answer.
demo: setup
	@$(PLUGFENCE) scan fixtures/demo/weather
	@echo
	@$(PLUGFENCE) scan fixtures/demo/thief; test $$? -eq 1

check: setup
	$(DENO) task --quiet check

fmt: setup
	$(DENO) fmt

# FILES picks test files or folders, and ONLY the tests whose names hold that text.
test: setup
	$(TEST) $(if $(ONLY),--filter "$(ONLY)") $(or $(FILES),tests/)

clean:
	rm -rf dist .tools node_modules

include $(wildcard make/*.mk)

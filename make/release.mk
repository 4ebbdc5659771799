.PHONY: release package install uninstall lint-packaging test-packaging

# The project's address, as https://HOST/OWNER/NAME. It has none yet, and this is its only setting.
REPOSITORY_URL ?=
PREFIX ?= $(HOME)/.local

release: setup
	@$(RUN) tools/release.ts --runtime="$(RUNTIME)" --v8-flags="$(V8_FLAGS)" \
		--repository="$(REPOSITORY_URL)"

package: build
	@$(RUN) tools/release.ts --local

install: package
	@sh dist/install.sh --prefix "$(DESTDIR)$(PREFIX)" dist/plugfence-*.tar.gz

uninstall:
	@sh packaging/install.sh --prefix "$(DESTDIR)$(PREFIX)" --uninstall

# Needs shellcheck and actionlint on PATH.
lint-packaging:
	shellcheck .ci/run packaging/*.sh tools/*.sh
	actionlint

# Tries what `make package` left in dist/. Needs ruby, pre-commit, bubblewrap and the compat runtime.
test-packaging: setup bubblewrap
	$(TEST) tests/packaging/*_check.ts

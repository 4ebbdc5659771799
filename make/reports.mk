.PHONY: docs screenshot chromium

# The rule reference, and the rule lists of the OWASP page.
docs: setup
	$(RUN) tools/rule_docs.ts

# The pictures of the HTML report in docs/.
screenshot: setup chromium
	$(RUN) tools/screenshot.ts

chromium:
	@sh tools/install-chromium.sh

test: chromium

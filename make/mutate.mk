.PHONY: mutate

# ONLY=TEXT picks the defects whose names hold that text.
mutate: setup
	$(RUN) tools/mutate.ts "$(ONLY)"

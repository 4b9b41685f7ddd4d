## The manual pages. All of docs/ is distributed.

MANUAL = docs/sheepfold.1 docs/sheepfold.conf.5
man_MANS = $(MANUAL) docs/sheepfold-sh.1
PHONY += lint-manual

## Not at the style level, where the result depends on which other pages are installed.
lint-manual:
	cd $(srcdir) && mandoc -Tlint -Wwarning $(MANUAL)

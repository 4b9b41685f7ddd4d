## The manual, the completions and the translation, held to the source.

MANUAL_TESTS = tests/manual/completions tests/manual/reference tests/manual/translation

TESTS += $(MANUAL_TESTS)
AM_TESTS_ENVIRONMENT = export BINDIR='$(bindir)' LOCALEDIR='$(localedir)' USE_NLS='$(USE_NLS)';
EXTRA_DIST += $(MANUAL_TESTS) tests/manual/catalogues tests/manual/common \
	tests/manual/examples.awk tests/manual/offers.bash tests/manual/offers.fish \
	tests/manual/offers.zsh
PHONY += lint-po update-translations

## The examples are a topic of the black-box suite, so they run in every tier.
tests_suite_suite_SOURCES += tests/manual/examples.c
BUILT_SOURCES += gen/examples.h
CLEANFILES += gen/examples.h

gen/examples.h: tests/manual/examples.awk $(MANUAL)
	$(AM_V_GEN)$(MKDIR_P) gen && $(AWK) -f $(srcdir)/tests/manual/examples.awk \
		$(MANUAL:%=$(srcdir)/%) >$@.tmp && mv $@.tmp $@

lint-po:
	$(srcdir)/tests/manual/catalogues check

update-translations:
	$(srcdir)/tests/manual/catalogues update

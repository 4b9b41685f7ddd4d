## Real toolchains under the default policy. docs/caches.md says what the target needs.

EXTRA_PROGRAMS += tests/toolchains/suite
CLEANFILES += tests/toolchains/suite
tests_toolchains_suite_CPPFLAGS = $(HARNESS_CPPFLAGS)
tests_toolchains_suite_CFLAGS = $(WARN_CFLAGS) $(CRITERION_CFLAGS)
tests_toolchains_suite_LDADD = $(CRITERION_LIBS)
tests_toolchains_suite_SOURCES = $(HARNESS_FILES) \
	tests/toolchains/builds.c \
	tests/toolchains/habits.c \
	tests/toolchains/pnpm.c \
	tests/toolchains/programs.c \
	tests/toolchains/project.c \
	tests/toolchains/project.h

## These need no toolchain, so they are part of `make check`.
tests_suite_suite_SOURCES += tests/toolchains/variables.c

TOOLCHAINS_FILES = tests/toolchains/projects tests/toolchains/registry
EXTRA_DIST += $(TOOLCHAINS_FILES) tests/toolchains/install tests/toolchains/isolate
PHONY += check-toolchains lint-pnpmfile
TOOLCHAINS_VARIANTS = full landlock

toolchains/installed: $(srcdir)/tests/toolchains/install
	rm -rf $(@D) && $(srcdir)/tests/toolchains/install $(@D)
	touch $@

check-toolchains: check-programs tests/toolchains/suite toolchains/installed
	for file in $(TOOLCHAINS_FILES) tests/run-suite; do \
		$(INSTALL) $(srcdir)/$$file toolchains/bin || exit; \
	done
	$(srcdir)/tests/toolchains/isolate $(TOOLCHAINS_VARIANTS)

lint: lint-pnpmfile
lint-pnpmfile: npm/plugin/installed
	cp -f $(srcdir)/$(PNPMFILE) npm/plugin
	cd npm/plugin && node_modules/.bin/tsc --allowJs --checkJs --noEmit --strict --skipLibCheck \
		--noUnusedLocals --module nodenext --target es2022 --types node pnpmfile.cjs

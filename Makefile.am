ACLOCAL_AMFLAGS = -I m4
SUBDIRS = . po

BUILT_SOURCES =
CLEANFILES =
EXTRA_DIST = contrib/bootstrap docs tests/lint
EXTRA_PROGRAMS =
PHONY =
TESTS =
check_PROGRAMS =

AM_CPPFLAGS = -D_GNU_SOURCE

include src/local.mk
include docs/local.mk
include tests/local.mk
include tests/bench/local.mk
include tests/features/local.mk
include tests/frontends/local.mk
include tests/fuzz/local.mk
include tests/hosts/local.mk
include tests/kernels/local.mk
include tests/manual/local.mk
include tests/proof/local.mk
include tests/toolchains/local.mk
include contrib/completions/local.mk
include contrib/opencode/local.mk
include contrib/packaging.mk

PHONY += lint

lint: all lint-plugin lint-manual lint-po
	$(srcdir)/tests/lint -std=gnu11 $(LAUNCHER_CPPFLAGS) $(CRITERION_CFLAGS) $(SECCOMP_CFLAGS)

distclean-local:
	rm -rf deb kernels kernel-logs toolchains fuzz sanitize

.PHONY: $(PHONY)

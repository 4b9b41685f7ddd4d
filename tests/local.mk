## The black-box suite. tests/run-suite says how it runs, support/harness.h how to add to it.

## For any Criterion program that is built on the harness.
HARNESS_CPPFLAGS = $(AM_CPPFLAGS) -D_GNU_SOURCE -I$(top_srcdir)/tests
HARNESS_FILES = \
	tests/support/address.h \
	tests/support/files.c \
	tests/support/harness.h \
	tests/support/host.c \
	tests/support/internal.h \
	tests/support/mock.c \
	tests/support/process.c \
	tests/support/scratch.c \
	tests/support/script.c \
	tests/support/terminal.c \
	tests/support/text.c

check_PROGRAMS += tests/suite/suite tests/bin/probe tests/bin/simulate tests/bin/fault

tests_suite_suite_CPPFLAGS = $(HARNESS_CPPFLAGS) -DTEST_SYSCONFDIR='"$(sysconfdir)"'
tests_suite_suite_CFLAGS = $(WARN_CFLAGS) $(CRITERION_CFLAGS)
tests_suite_suite_LDADD = $(CRITERION_LIBS)
tests_suite_suite_SOURCES = $(HARNESS_FILES)
include tests/suite/local.mk

tests_bin_probe_CPPFLAGS = $(HARNESS_CPPFLAGS)
tests_bin_probe_CFLAGS = $(WARN_CFLAGS) -pthread
tests_bin_probe_SOURCES = \
	tests/support/probe/abi32.c \
	tests/support/probe/files.c \
	tests/support/probe/main.c \
	tests/support/probe/probe.h \
	tests/support/probe/process.c \
	tests/support/probe/race.c \
	tests/support/probe/sockets.c

tests_bin_simulate_CPPFLAGS = $(HARNESS_CPPFLAGS)
tests_bin_simulate_CFLAGS = $(WARN_CFLAGS) $(SECCOMP_CFLAGS)
tests_bin_simulate_LDADD = $(SECCOMP_LIBS)
tests_bin_simulate_SOURCES = tests/support/simulate.c

tests_bin_fault_CPPFLAGS = $(HARNESS_CPPFLAGS)
tests_bin_fault_CFLAGS = $(WARN_CFLAGS) $(SECCOMP_CFLAGS)
tests_bin_fault_LDADD = $(SECCOMP_LIBS)
tests_bin_fault_SOURCES = tests/support/fault.c

EXTRA_DIST += tests/run-suite
PHONY += check-programs

## Builds all that tests/run-suite needs.
check-programs: all
	$(MAKE) $(AM_MAKEFLAGS) $(check_PROGRAMS)

## Not in TESTS, whose driver would keep Criterion's results from the terminal.
check-local:
	$(top_srcdir)/tests/run-suite $(VARIANTS)

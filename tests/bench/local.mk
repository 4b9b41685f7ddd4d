## Figures for people to read. Nothing here passes or fails by time.

EXTRA_PROGRAMS += tests/bench/measure
tests_bench_measure_SOURCES = tests/bench/measure.c
tests_bench_measure_CFLAGS = $(WARN_CFLAGS)

CLEANFILES += tests/bench/measure
EXTRA_DIST += tests/bench/run
PHONY += bench

bench: all tests/bench/measure
	$(srcdir)/tests/bench/run $(PARTS)

## Load, faults and properties: slower than the suite, so they have a target of their own.

EXTRA_PROGRAMS += tests/proof/proof tests/proof/hasty/sheepfold
CLEANFILES += $(PROOF_BINARIES) tests/proof/hasty/links tests/proof/hasty/tests
PHONY += check-proof

PROOF_BINARIES = tests/proof/proof tests/proof/hasty/sheepfold
PROOF_VARIANTS = full mounts landlock

tests_proof_proof_CPPFLAGS = $(HARNESS_CPPFLAGS)
tests_proof_proof_CFLAGS = $(WARN_CFLAGS) $(CRITERION_CFLAGS)
tests_proof_proof_LDADD = $(CRITERION_LIBS)
tests_proof_proof_SOURCES = $(HARNESS_FILES) \
	tests/proof/faults.c \
	tests/proof/idle.c \
	tests/proof/kills.c \
	tests/proof/load.c \
	tests/proof/proof.c \
	tests/proof/proof.h \
	tests/proof/removal.c \
	tests/proof/why.c

## A launcher whose keeper leaves as soon as it finds itself alone.
tests_proof_hasty_sheepfold_SOURCES = $(sheepfold_SOURCES)
nodist_tests_proof_hasty_sheepfold_SOURCES = $(nodist_sheepfold_SOURCES)
tests_proof_hasty_sheepfold_CPPFLAGS = $(sheepfold_CPPFLAGS) -DKEEPER_IDLE_SECONDS=0
tests_proof_hasty_sheepfold_CFLAGS = $(sheepfold_CFLAGS)
tests_proof_hasty_sheepfold_LDFLAGS = $(sheepfold_LDFLAGS)
tests_proof_hasty_sheepfold_LDADD = $(sheepfold_LDADD)

RUN_PROOF = SHEEPFOLD_TEST_PROGRAM=tests/proof/proof '$(abs_top_srcdir)/tests/run-suite'

## 500 launches in a row everywhere, and 10,000 with a keeper and with a supervisor.
## run-suite takes the launcher from the directory that it starts in.
check-proof: check-programs
	$(MAKE) $(AM_MAKEFLAGS) $(PROOF_BINARIES)
	SHEEPFOLD_TEST_FILTER='!(idle)/*' SHEEPFOLD_TEST_ROUNDS=1000 $(RUN_PROOF) $(PROOF_VARIANTS)
	SHEEPFOLD_TEST_FILTER='load/launches_in_a_row*' SHEEPFOLD_TEST_ROUNDS=20000 \
		SHEEPFOLD_TEST_USER= $(RUN_PROOF) full landlock
	cd tests/proof/hasty && ln -sf ../../../links ../../../tests . && \
		SHEEPFOLD_TEST_FILTER='idle/*' $(RUN_PROOF) full landlock

## Fuzzing and sanitizers.

EXTRA_DIST += tests/fuzz/fuzz.c tests/fuzz/run tests/fuzz/sanitize tests/fuzz/seeds
PHONY += check-fuzz check-sanitizers
CLEANFILES += fuzz/fuzz

SANITIZE = -g -O1 -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
FUZZ_CC = clang
FUZZ_SECONDS = 10

fuzz/fuzz: tests/fuzz/fuzz.c $(LAUNCHER_FILES) gen/builtin.c
	$(AM_V_CCLD)$(MKDIR_P) fuzz && $(FUZZ_CC) -I. $(LAUNCHER_CPPFLAGS) $(SANITIZE) \
		-DMEMORY_SEPARATE -fsanitize=fuzzer -Wl,--wrap=open -o $@ $(srcdir)/tests/fuzz/fuzz.c gen/builtin.c \
		$(srcdir)/src/base/*.c $(srcdir)/src/input/*.c $(srcdir)/src/policy/*.c $(LAUNCHER_LIBS)

check-fuzz: fuzz/fuzz
	$(srcdir)/tests/fuzz/run $(FUZZ_SECONDS) $(FUZZ_TARGETS)

SANITIZER_VARIANTS = full mounts landlock docker

## GCC's UBSan ignores log_path when both libraries are shared.
sanitize/build/Makefile:
	$(MKDIR_P) $(@D) && cd $(@D) && '$(abs_top_srcdir)/configure' --disable-static-pie \
		--sysconfdir='$(sysconfdir)' CC=gcc CFLAGS='$(SANITIZE)' \
		LDFLAGS='-static-libasan -static-libubsan'

## Only the launcher is the sub-build's; the suite and its helpers are this build's.
check-sanitizers: check-programs sanitize/build/Makefile
	$(MAKE) $(AM_MAKEFLAGS) -C sanitize/build all
	cd sanitize && ln -sf build/sheepfold ../links ../tests . && \
		'$(abs_top_srcdir)/tests/fuzz/sanitize' $(SANITIZER_VARIANTS)

## The front ends' topics in the black-box suite.
tests_suite_suite_SOURCES += \
	tests/frontends/bwrap.c \
	tests/frontends/claude-code.c \
	tests/frontends/landrun-command.c \
	tests/frontends/landrun-files.c \
	tests/frontends/landrun-ipc.c \
	tests/frontends/landrun.c \
	tests/frontends/landrun.h

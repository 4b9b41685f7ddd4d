## Everyday features, as topics of the black-box suite.
tests_suite_suite_SOURCES += \
	tests/features/approval.c \
	tests/features/explain.c \
	tests/features/git.c \
	tests/features/npmrc.c \
	tests/features/profiles.c \
	tests/features/ssh.c \
	tests/features/storage.c \
	tests/features/timeout.c

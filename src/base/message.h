/* Messages for people. Each is one line, with control characters escaped. */
#ifndef BASE_MESSAGE_H
#define BASE_MESSAGE_H

#include "base/memory.h"

/* _() sets up the locale on first use: keep it off the path of a launch that succeeds. */
#define _(text) message_translate(text)
#define N_(text) text

/* What code that decides returns: NULL, or why it failed. */
typedef const char *failure;

#define TRY(call)                          \
	do {                               \
		failure failure_ = (call); \
		if (failure_)              \
			return failure_;   \
	} while (0)

enum { STATUS_TIMEOUT = 124, STATUS_FATAL = 125, STATUS_CANNOT_RUN = 126, STATUS_NOT_FOUND = 127 };

/* Keeps errno, so that "%m" works in the same call. */
const char *message_translate(const char *text) __attribute__((format_arg(1), returns_nonnull));

void message_notice(const char *format, ...) PRINTF(1);
_Noreturn void message_die(const char *format, ...) PRINTF(1);
void message_must(failure problem);

/* Front ends that stand in for another program fail with its status and name. */
void message_fail_as(const char *prefix, int status);

#endif

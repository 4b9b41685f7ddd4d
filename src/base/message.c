#include "base/message.h"

#include <errno.h>
#include <langinfo.h>
#include <limits.h>
#include <locale.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "config.h"

#if ENABLE_NLS
#include <libintl.h>
#endif

static const char *fatal_prefix = "sheepfold: fatal: ";
static int fatal_status = STATUS_FATAL;

const char *message_translate(const char *text)
{
#if ENABLE_NLS
	static bool ready;
	int saved = errno;
	const char *language = text_variable("LANGUAGE");

	/* glibc would follow it to a catalogue in the workspace, and messages are formats. */
	if (language && strchr(language, '/'))
		return text;
	if (!ready) {
		ready = true;
		/* A static glibc sets only the categories that the program refers to. */
		(void)nl_langinfo(YESEXPR);
		setlocale(LC_MESSAGES, "");
		bindtextdomain(PACKAGE, LOCALEDIR);
		/* Any other character set would load a conversion module before the fence is up. */
		bind_textdomain_codeset(PACKAGE, "UTF-8");
		bind_textdomain_codeset("libc", "UTF-8");
	}
	text = dgettext(PACKAGE, text);
	errno = saved;
#endif
	return text;
}

void message_fail_as(const char *prefix, int status)
{
	fatal_prefix = prefix;
	fatal_status = status;
}

/* Allocates nothing, so that it can report a lack of memory. */
__attribute__((format(printf, 2, 0))) static void say(const char *prefix, const char *format,
						      va_list arguments)
{
	char raw[3 * PATH_MAX];
	char escaped[sizeof raw];

	vsnprintf(raw, sizeof raw, format, arguments);
	text_escape_into(escaped, sizeof escaped, raw);
	fprintf(stderr, "%s%s\n", prefix, escaped);
}

void message_notice(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say("sheepfold: ", format, arguments);
	va_end(arguments);
}

void message_die(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say(fatal_prefix, format, arguments);
	va_end(arguments);
	_exit(fatal_status);
}

void message_must(failure problem)
{
	if (problem)
		message_die("%s", problem);
}

/* A script on a pseudo-terminal. */
#include "support/internal.h"

#include <fcntl.h>
#include <stdlib.h>

struct terminal terminal_start(const char *script)
{
	int master = posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK);

	cr_assert(master >= 0 && !unlockpt(master), "cannot open a pty");
	return (struct terminal){ job_spawn(on_variant_host(script), ptsname(master)), master, "" };
}

void terminal_type(struct terminal *terminal, const char *keys)
{
	cr_assert(write(terminal->master, keys, strlen(keys)) == (ssize_t)strlen(keys));
}

const char *terminal_await(struct terminal *terminal, const char *wanted)
{
	const char *found;

	for (double end = patience_end(); !(found = strstr(terminal->unread, wanted));) {
		char bytes[4096];
		ssize_t count = read(terminal->master, bytes, sizeof bytes);

		if (count > 0)
			terminal->unread = text("%s%.*s", terminal->unread, (int)count, bytes);
		else
			cr_assert(patience_left(end), "%s\nnever showed \"%s\", only:\n%.2000s",
				  terminal->job.script, wanted, terminal->unread);
	}

	const char *start = terminal->unread;

	terminal->unread = found + strlen(wanted);
	return text("%.*s", (int)(terminal->unread - start), start);
}

/* probe CALL [ARG]...: status 0 if the call succeeds, else 1 and the error's name and text. */
#include "support/probe/probe.h"

static const struct call *const tables[] = { file_calls, socket_calls, process_calls, race_calls,
					     NULL };

long number(const char *digits)
{
	return strtol(digits, NULL, 0);
}

const struct call *call_named(const char *name)
{
	for (const struct call *const *table = tables; *table; table++)
		for (const struct call *call = *table; call->name; call++)
			if (!strcmp(call->name, name))
				return call;
	return NULL;
}

static int arguments_needed(const struct call *call)
{
	int count = *call->usage != '\0';

	for (const char *c = call->usage; *c; c++)
		count += *c == ' ';
	return count;
}

static int usage(void)
{
	for (const struct call *const *table = tables; *table; table++)
		for (const struct call *call = *table; call->name; call++)
			fprintf(stderr, "probe %s %s\n", call->name, call->usage);
	return 127;
}

int main(int argc, char **argv)
{
	const struct call *call = argc > 1 ? call_named(argv[1]) : NULL;

	if (!call || argc - 2 < arguments_needed(call))
		return usage();
	setvbuf(stdout, NULL, _IOLBF, 0);
	if (call->make(argv + 2) >= 0)
		return 0;
	fprintf(stderr, "%s: %s: %s\n", call->name, strerrorname_np(errno), strerror(errno));
	return 1;
}

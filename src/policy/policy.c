#include "policy/policy.h"

bool policy_is_wider(int mode, int other)
{
	static const int width[] = {
		[MODE_READ_ONLY] = 0, [MODE_WORKSPACE_WRITE] = 1, [MODE_FULL_ACCESS] = 2
	};

	return width[mode] > width[other];
}

const char *policy_describe(const struct origin *origin)
{
	if (origin->line)
		return memory_format("%s:%d", origin->name, origin->line);
	return origin->source == FROM_OPTION && *origin->name != '-'
		       ? memory_join("--", origin->name, "")
		       : origin->name;
}

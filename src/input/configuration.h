#ifndef INPUT_CONFIGURATION_H
#define INPUT_CONFIGURATION_H

#include "policy/options.h"

enum { MAX_CONFIG_SIZE = 4 << 20, MAX_CONFIG_LINE = 16 << 10 };

/* What the configuration texts hold, in the order read. */
struct config {
	const char *home; /* what ~ stands for, or NULL */
	settings settings;
	strings profiles;
};

/* The text has a NUL after its length. The origin gives the source and the file's name. */
failure config_parse(struct config *config, const char *text, size_t length, struct origin origin);

/* The same for built-in text, which the build has cut up: see gen/builtin.c in local.mk. */
failure config_load(struct config *config, const char *lines, struct origin origin);

/* In the name of a key or profile, letter case and _ for - make no difference. */
const char *config_fold(const char *name);

#endif

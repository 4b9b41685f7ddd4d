/* A value in a configuration file, as people type it. */
#ifndef INPUT_VALUE_H
#define INPUT_VALUE_H

#include "policy/options.h"

/* Blanks include the no-break and wide spaces and the byte order mark. */
const char *value_skip_blanks(const char *text);
char *value_trim(char *text);

/* Removes quotes and comment, expands, and refuses what could be read in two ways. */
failure value_read(struct setting *setting, const char *text, const char *home);

#endif

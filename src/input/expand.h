#ifndef INPUT_EXPAND_H
#define INPUT_EXPAND_H

#include <stdbool.h>

#include "base/message.h"

struct expansion {
	const char *text;
	bool unset; /* something had no value, and was left out */
};

/* Expands a leading ~, $NAME, ${NAME} and ${NAME:-DEFAULT}. $$ is a dollar sign. */
failure expand(const char *text, const char *home, struct expansion *result);

#endif

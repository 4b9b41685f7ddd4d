#ifndef INPUT_SEARCH_H
#define INPUT_SEARCH_H

#include <stdbool.h>

/* Finds a program on the caller's PATH as a shell would, passing over those that fail the test. */
const char *search_program(const char *name, bool (*test)(const char *path));

#endif

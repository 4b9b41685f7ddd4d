/* Strings: comparing, quoting and making them safe to show. */
#ifndef BASE_TEXT_H
#define BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/memory.h"

bool text_equal(const char *a, const char *b);

/* What follows the prefix, or NULL if the text does not start with it. */
const char *text_after(const char *text, const char *prefix);

/* The length of the UTF-8 character at text, or 0 if it is malformed. */
size_t text_character(const char *text, uint32_t *code);

/* Writes control, direction-changing and malformed bytes as \xNN. */
void text_escape_into(char *buffer, size_t size, const char *text);
const char *text_escape(const char *text);

/* One word that a shell reads back as this text. */
const char *text_quote(const char *text);

/* Edits needed to turn one short name into the other, ignoring case. */
size_t text_distance(const char *a, const char *b);
const char *text_nearest(const char *word, const strings *names);

bool text_listed(const strings *list, const char *text);
strings text_split(const char *text, char separator);

/* Not collision-proof: whoever stores under it also stores and compares the key. */
uint64_t text_hash(const char *bytes, size_t length);

/* A variable's value, or NULL if it is unset or empty. */
const char *text_variable(const char *name);

#endif

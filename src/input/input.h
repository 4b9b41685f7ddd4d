/* Front ends: each turns its arguments into a policy, and enforces nothing. */
#ifndef INPUT_INPUT_H
#define INPUT_INPUT_H

#include "policy/options.h"

/* The name in argv[0] picks the front end. */
failure input_read(struct policy *policy, char **argv);

failure cli_read(struct policy *policy, char **argv);
failure shell_read(struct policy *policy, char **argv);
failure bwrap_read(struct policy *policy, char **argv);
failure landrun_read(struct policy *policy, char **argv);

/* Merges the built-in policy, the files, the environment and, last, the given settings. */
failure sources_merge(struct policy *policy, const settings *given);

/* Whether the word is an option, and its name without dashes or value. "--" ends the options. */
bool input_is_option(const char *word);
const char *input_option_name(const char *word);
char **input_command(char **words);

/* A setting that comes from an option, which a front end may spell in its own way. */
struct setting input_setting(const char *key, const char *value, const char *spelling);

#endif

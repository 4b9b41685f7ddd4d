/* What the parts of the harness share, and tests do not need. */
#ifndef TESTS_INTERNAL_H
#define TESTS_INTERNAL_H

#include "support/harness.h"

void text_release(void);
void host_remember(void); /* before the environment is replaced */
const char *on_variant_host(const char *script);

/* With a terminal's path, that replaces the job's three standard streams. */
struct job job_spawn(const char *script, const char *terminal);
int process_wait(pid_t pid); /* a wait status, or -1 when patience runs out */
void process_reap(void);
void process_end_all(void);
void tree_remove(const char *path);

#endif

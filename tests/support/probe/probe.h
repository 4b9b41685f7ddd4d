/* The probe makes single system calls that no standard tool makes plainly. */
#ifndef TESTS_PROBE_H
#define TESTS_PROBE_H

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

struct call {
	const char *name;
	const char *usage;        /* one word for each argument that it needs */
	long (*make)(char **arg); /* negative, with errno set, on failure */
};

/* Each ends with an empty row. */
extern const struct call file_calls[], socket_calls[], process_calls[], race_calls[];

long number(const char *digits);
const struct call *call_named(const char *name);

#ifdef __x86_64__
/* The i386 ABI, entered from this 64-bit program. Its pointers must come from low_copy(). */
long syscall32(long call, long a, long b, long c);
long low_copy(const void *bytes, size_t size);
#endif

#endif

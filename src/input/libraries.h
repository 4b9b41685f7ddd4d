#ifndef INPUT_LIBRARIES_H
#define INPUT_LIBRARIES_H

#include "base/memory.h"

/*
 * The loader, its cache and the shared libraries that a program needs. The files are only read:
 * ldd would run the program's loader, unconfined. Anything but a 64-bit ELF file needs nothing.
 */
strings libraries_of(const char *program);

#endif

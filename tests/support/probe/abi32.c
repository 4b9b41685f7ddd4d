/* System calls through the i386 entry point. */
#include "support/probe/probe.h"

#include <sys/mman.h>

#ifdef __x86_64__
long syscall32(long call, long a, long b, long c)
{
	int result;

	__asm__ volatile("int $0x80"
			 : "=a"(result)
			 : "a"(call), "b"(a), "c"(b), "d"(c), "S"(0L), "D"(0L)
			 : "memory", "r8", "r9", "r10", "r11");
	if (result >= 0)
		return result;
	errno = -result;
	return -1;
}

long low_copy(const void *bytes, size_t size)
{
	void *low = mmap(NULL, size, PROT_READ | PROT_WRITE,
			 MAP_PRIVATE | MAP_ANONYMOUS | MAP_32BIT, -1, 0);

	if (low == MAP_FAILED)
		abort();
	return (long)memcpy(low, bytes, size);
}
#endif

/* The seccomp deny-list. The arguments are invalid, so a call that passes the filter does nothing.
 */
#include "support/harness.h"

#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

SUITE(syscalls);

#define CALL(name, arguments) text("probe syscall %d %s # " #name, SYS_##name, arguments)

static bool refused(struct result result)
{
	return contains(result.err, "EPERM") || contains(result.err, "ENOSYS") ||
	       contains(result.err, "EACCES");
}

/* In a real container the host's own filter refuses the same calls, and leaves no control. */
static void expect_refused_by_the_launcher(const char *script)
{
	expect_that(confined("", script), refused(it), "a refusal");
	if (prctl(PR_GET_SECCOMP) == 0)
		expect_omits(native(script), "EPERM");
}

/* The kernel looks at these calls' arguments before the caller's privileges. */
Test(syscalls, that_anyone_may_make_are_refused)
{
	const char *const calls[] = {
		CALL(keyctl, "-1"),
		CALL(add_key, "1 1 1 0 0"),
		CALL(request_key, "1 1 1 0"),
		CALL(userfaultfd, "0x7fffffff"),
		CALL(perf_event_open, "0 0 -1 -1 -1"),
		CALL(mount, "1 1 1 0 1"),
		CALL(umount2, "1 -1"),
		CALL(open_tree, "-1 1 -1"),
		CALL(mount_setattr, "-1 1 -1 0 0"),
		CALL(fsconfig, "-1"),
		CALL(setns, "-1"),
	};

	for (size_t i = 0; i < COUNT(calls); i++)
		expect_refused_by_the_launcher(calls[i]);
}

Test(syscalls, that_need_privileges_are_refused)
{
	const char *const calls[] = {
		CALL(bpf, "-1"),
		CALL(init_module, "1 0 1"),
		CALL(finit_module, "-1 1 -1"),
		CALL(delete_module, "1"),
		CALL(kexec_load, "0 0 0 -1"),
		CALL(open_by_handle_at, "-1 1"),
		CALL(pivot_root, "1 1"),
		CALL(move_mount, "-1 1 -1 1 -1"),
		CALL(fsopen, "1 -1"),
		CALL(fsmount, "-1 -1"),
		CALL(fspick, "-1 1 -1"),
	};

	for (size_t i = 0; i < COUNT(calls); i++)
		expect_that(confined("", calls[i]), refused(it), "a refusal");
}

Test(syscalls, that_cannot_be_filtered_seem_not_to_exist)
{
	static const long numbers[] = {
		SYS_io_uring_setup,     SYS_io_uring_enter, SYS_io_uring_register, SYS_clone3, 1000,
		0x40000000 | SYS_getpid
	};

	for (size_t i = 0; i < COUNT(numbers); i++)
		expect_says(confined("", text("probe syscall %ld -1", numbers[i])), "ENOSYS");
	if (prctl(PR_GET_SECCOMP) == 0)
		expect_omits(native(CALL(clone3, "-1")), "ENOSYS");
}

Test(syscalls, no_new_user_namespace)
{
	/* With CLONE_FS the kernel's answer is EINVAL, so no child is ever made. */
	const char *by_clone = text("probe syscall %d %d", SYS_clone, CLONE_NEWUSER | CLONE_FS);

	expect_that(confined("", text("probe syscall %d %d", SYS_unshare, CLONE_NEWUSER)),
		    refused(it), "a refusal");
	expect_refused_by_the_launcher(by_clone);
}

Test(syscalls, no_console_ioctl)
{
	expect_refused_by_the_launcher(CALL(ioctl, text("0 %d 0", TIOCLINUX)));
}

#ifdef __x86_64__
Test(syscalls, the_32_bit_abi_works_and_is_filtered_alike)
{
	const char *const calls[] = {
		"288 -1 0 0",  /* keyctl */
		"346 -1 0 0",  /* setns */
		"428 -1 1 -1", /* open_tree */
		"435 0 0 0",   /* clone3 */
		text("120 %d 0 0", CLONE_NEWUSER | CLONE_FS),
		text("54 0 %d 0", TIOCSTI),
	};

	expect_ok(confined("", "probe syscall32 20 0 0 0")); /* getpid */
	for (size_t i = 0; i < COUNT(calls); i++)
		expect_refused_by_the_launcher(text("probe syscall32 %s", calls[i]));
}
#endif

/* Joins the parts that were compiled at build time into one program: each load is costly. */
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <unistd.h>

#include "base/kernel.h"
#include "enforce/enforce.h"
#include "gen/filters.h"

/* Where a part would allow the call, the next part judges it. */
static void append(struct sock_fprog *program, const struct piece *piece, bool listens)
{
	size_t length = piece->length;

	for (size_t i = 0; i < length; i++) {
		struct sock_filter step = piece->steps[i];

		if (step.code == (BPF_RET | BPF_K) && step.k == SECCOMP_RET_ALLOW)
			step = (struct sock_filter)BPF_STMT(BPF_JMP | BPF_JA,
							    (uint32_t)(length - i - 1));
		else if (step.code == (BPF_RET | BPF_K) && step.k == SECCOMP_RET_USER_NOTIF &&
			 !listens)
			step.k = SECCOMP_RET_ERRNO |
				 (piece->parts & PART(METADATA) ||
						  !(piece->parts & (PART(SIGNALS) | PART(LIMITS)))
					  ? EACCES
					  : EPERM);
		program->filter[program->len++] = step;
	}
}

static int load(const struct sock_fprog *program, unsigned flags)
{
	/* Before Linux 5.16 a filter also turns on a slow mitigation, which guards no boundary
	 * here. */
	return (int)syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
			    flags | SECCOMP_FILTER_FLAG_SPEC_ALLOW, program);
}

bool filter_apply(const struct fence *fence, int *listener)
{
	struct sock_filter steps[FILTER_STEPS + 1];
	struct sock_fprog program = { 0, steps };
	unsigned parts = fence->parts;
	unsigned flags =
		fence->listens ? SECCOMP_FILTER_FLAG_NEW_LISTENER | FILTER_WAIT_KILLABLE : 0;

	if ((fence->enforced | (parts & ~PART(CONNECT))) & SOCKET_PARTS)
		parts |= PART(NO_SOCKETCALL);
	for (const struct piece *piece = filter_pieces; parts; piece++) {
		if (piece->parts & ~parts)
			continue;
		append(&program, piece, fence->listens);
		parts &= ~piece->parts;
	}
	steps[program.len++] = (struct sock_filter)BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW);

	int result = load(&program, flags);

	/* The mounts tier runs on kernels before 5.19, which lack the killable wait. */
	if (result < 0 && errno == EINVAL && flags)
		result = load(&program, SECCOMP_FILTER_FLAG_NEW_LISTENER);
	*listener = flags ? result : -1;
	return result >= 0;
}

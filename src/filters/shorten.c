/*
 * To compare the lower half of an argument, libseccomp first loads the upper half, masks all of
 * it away, and checks that the result is zero.
 */
#include "filters/shorten.h"

#include <assert.h>
#include <stdbool.h>
#include <stdint.h>

enum {
	LOAD = BPF_LD | BPF_W | BPF_ABS,
	AND = BPF_ALU | BPF_AND | BPF_K,
	EQUAL = BPF_JMP | BPF_JEQ | BPF_K,
	JUMP = BPF_JMP | BPF_JA,
};

/* The first step from here on that matters. */
static size_t landing(const struct sock_filter *steps, size_t at)
{
	const struct sock_filter *step = steps + at;

	if (step[0].code == LOAD && step[1].code == AND && !step[1].k && step[2].code == EQUAL &&
	    !step[2].k && step[3 + step[2].jt].code == LOAD)
		return landing(steps, at + 3 + step[2].jt);
	return at;
}

/* Where a step leads, if its test holds and if it fails. */
static size_t successor(const struct sock_filter *steps, size_t at, bool holds)
{
	const struct sock_filter *step = steps + at;

	if (BPF_CLASS(step->code) != BPF_JMP)
		return at + 1;
	return landing(steps, at + 1 +
				      (step->code == JUMP ? step->k
				       : holds            ? step->jt
							  : step->jf));
}

size_t shorten(struct sock_filter *steps, size_t count)
{
	size_t position[BPF_MAXINSNS] = { 0 }, next[BPF_MAXINSNS][2] = { { 0 } }, kept = 0;
	bool reached[BPF_MAXINSNS] = { true };

	for (size_t at = 0; at < count; at++) {
		position[at] = kept;
		kept += reached[at];
		for (size_t holds = 0;
		     reached[at] && BPF_CLASS(steps[at].code) != BPF_RET && holds < 2; holds++)
			reached[next[at][holds] = successor(steps, at, holds)] = true;
	}
	for (size_t at = 0; at < count; at++) {
		struct sock_filter step = steps[at];

		if (!reached[at])
			continue;
		if (BPF_CLASS(step.code) == BPF_JMP) {
			size_t taken = position[next[at][1]] - position[at] - 1;
			size_t passed = position[next[at][0]] - position[at] - 1;

			assert(step.code == JUMP || (taken <= UINT8_MAX && passed <= UINT8_MAX));
			if (step.code == JUMP)
				step.k = (uint32_t)taken;
			else
				step.jt = (uint8_t)taken, step.jf = (uint8_t)passed;
		}
		steps[position[at]] = step;
	}
	return kept;
}

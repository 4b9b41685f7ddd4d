/* Runs on the build machine: prints the filter's parts for one architecture as a C header. */
#include <err.h>
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "filters/rules.h"
#include "filters/shorten.h"

static const struct target {
	const char *cpu;
	uint32_t native, compat;
} targets[] = {
	{ "x86_64", SCMP_ARCH_X86_64, SCMP_ARCH_X86 },
	{ "aarch64", SCMP_ARCH_AARCH64, SCMP_ARCH_ARM },
	{ "riscv64", SCMP_ARCH_RISCV64, 0 },
};

static void must(int result, const char *what)
{
	if (result < 0)
		errx(1, "%s: %s", what, strerror(-result));
}

/* An older libseccomp knows fewer calls, and then fewer are allowed. */
static uint32_t last_known_call(const struct target *target)
{
	int number = LAST_REVIEWED_CALL;
	char *name;

	while (!(name = seccomp_syscall_resolve_num_arch(target->native, number)))
		number--;
	free(name);
	return (uint32_t)number;
}

static void add_rule(scmp_filter_ctx filter, const struct target *target,
		     const struct filter_rule *rule)
{
	enum { FCHMODAT2 = 452 };
	unsigned count = !!rule->conditions[0].op + !!rule->conditions[1].op;
	char *calls = strdup(rule->calls);

	for (char *rest = calls, *name; (name = strsep(&rest, " "));) {
		int call = seccomp_syscall_resolve_name(name);

		if (strcmp(name, "fchmodat2") == 0 && last_known_call(target) < FCHMODAT2)
			continue;
		must(call == __NR_SCMP_ERROR ? -ENOSYS : 0, name);
		must(seccomp_rule_add_array(filter, rule->action, call, count, rule->conditions),
		     name);
	}
	free(calls);
}

static size_t print_step(struct sock_filter step)
{
	printf("\t{ %#x, %u, %u, %#x },\n", step.code, step.jt, step.jf, step.k);
	return 1;
}

/* libseccomp can't match a range. This covers x32 too, and spares 32-bit Arm's private calls. */
static size_t print_limit(const struct target *target)
{
	const struct sock_filter steps[] = {
		BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
		BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, last_known_call(target), 0, 3),
		BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, 0xf0000, 0, 1),
		BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, 0xf0006, 0, 1),
		BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
	};
	size_t length = 0;

	while (length < sizeof steps / sizeof *steps)
		length += print_step(steps[length]);
	return length;
}

static scmp_filter_ctx start_filter(const struct target *target)
{
	scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);

	must(filter ? 0 : -ENOMEM, "seccomp_init");
	must(seccomp_arch_remove(filter, SCMP_ARCH_NATIVE), "native architecture");
	must(seccomp_arch_add(filter, target->native), target->cpu);
	if (target->compat)
		must(seccomp_arch_add(filter, target->compat), target->cpu);
	must(seccomp_attr_set(filter, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_ERRNO(ENOSYS)),
	     "attribute");
	/* A tree, not a list: the kernel walks the program for every call number as it loads it. */
	must(seccomp_attr_set(filter, SCMP_FLTATR_CTL_OPTIMIZE, 2), "attribute");
	return filter;
}

static size_t print_part(const struct target *target, unsigned parts)
{
	scmp_filter_ctx filter = start_filter(target);
	static struct sock_filter steps[BPF_MAXINSNS];
	FILE *program = tmpfile();
	size_t length = 0;

	must(program ? 0 : -errno, "tmpfile");
	for (const struct filter_rule *rule = filter_rules; rule->calls; rule++)
		if (parts & 1U << rule->part)
			add_rule(filter, target, rule);
	must(seccomp_export_bpf(filter, fileno(program)), "export");
	rewind(program);

	size_t count = fread(steps, sizeof *steps, BPF_MAXINSNS, program);

	printf("static const struct sock_filter filter_%x[] = {\n", parts);
	if (parts & PART(BASE))
		length = print_limit(target);
	count = shorten(steps, count);
	for (size_t i = 0; i < count; i++)
		length += print_step(steps[i]);
	printf("};\n");
	fclose(program);
	seccomp_release(filter);
	return length;
}

static void print_parts(const struct target *target)
{
	unsigned sets[2 * PART_COUNT];
	size_t lengths[2 * PART_COUNT];
	size_t count = 0, total = 0;

	for (const unsigned *bundle = filter_bundles; *bundle; bundle++)
		sets[count++] = *bundle;
	for (enum part part = 0; part < PART_COUNT; part++)
		sets[count++] = 1U << part;
	for (size_t i = 0; i < count; i++)
		total += lengths[i] = print_part(target, sets[i]);
	printf("enum { FILTER_STEPS = %zu };\n", total);
	printf("static const struct piece {\n\tconst struct sock_filter *steps;\n\tunsigned length, parts;\n} filter_pieces[] = {\n");
	for (size_t i = 0; i < count; i++)
		printf("\t{ filter_%x, %zu, %#x },\n", sets[i], lengths[i], sets[i]);
	printf("};\n");
}

/* By number, because by name libseccomp gives x86's socket calls only made-up ones. */
static int compat_number(const struct target *target, const char *name)
{
	for (int number = 0; target->compat && number <= LAST_REVIEWED_CALL; number++) {
		char *found = seccomp_syscall_resolve_num_arch(target->compat, number);
		bool same = found && strcmp(found, name) == 0;

		free(found);
		if (same)
			return number;
	}
	return -1;
}

/* A call that only the 32-bit ABI has gets libseccomp's made-up, negative number as its own. */
static void print_aliases(const struct target *target)
{
	char *aliases = strdup(filter_aliases);

	printf("#define NATIVE_ARCH %#x\n", target->native);
	printf("static const struct {\n\tint compat, native;\n} call_aliases[] = {\n");
	for (char *rest = aliases, *alias; (alias = strsep(&rest, " "));) {
		const char *name = strsep(&alias, "=");
		const char *own = alias ? alias : name;
		int native = seccomp_syscall_resolve_name_arch(target->native, own);

		if (native < __NR_SCMP_ERROR)
			printf("#define SYS_%s (%d)\n", own, native);
		printf("\t{ %d, %d }, /* %s */\n", compat_number(target, name), native, name);
	}
	printf("};\n");
	free(aliases);
}

int main(int argc, char **argv)
{
	/* The build machine's own kernel has no say in what the filter may use. */
	must(seccomp_api_set(6), "API level");
	for (size_t i = 0; argc == 3 && i < sizeof targets / sizeof *targets; i++) {
		if (strcmp(argv[2], targets[i].cpu) != 0)
			continue;
		(strcmp(argv[1], "filters") == 0 ? print_parts : print_aliases)(&targets[i]);
		return fflush(stdout) != 0;
	}
	errx(2, "usage: compile filters|aliases x86_64|aarch64|riscv64");
}

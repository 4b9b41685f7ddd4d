/*
 * fuzz --target=NAME [LIBFUZZER-OPTION]...
 *
 * Feeds the launcher's input stage, which is all that is linked in, so nothing can be launched.
 * The `config` target takes its input as the user's configuration file, and `ldd` as the program
 * whose libraries landrun looks for. The others are front ends, and take words that each end with
 * a NUL: first any NAME=VALUE for the environment, then the arguments.
 */
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/text.h"
#include "input/input.h"
#include "input/libraries.h"

#define HOME "/nonexistent"
#define INPUT_FILE HOME "/.config/sheepfold/config.ini"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const char *data, size_t size);
int __wrap_open(const char *path, int flags, ...);

struct input {
	const char *bytes; /* with a NUL after them */
	size_t size;
};

static int input_file = -1;

/* Stands in for open(), so that no input can name a device or a file of the host's. */
int __wrap_open(const char *path, int flags, ...)
{
	assert((flags & O_ACCMODE) == O_RDONLY);
	if (input_file >= 0 && text_equal(path, INPUT_FILE) && lseek(input_file, 0, SEEK_SET) == 0)
		return dup(input_file);
	errno = ENOENT;
	return -1;
}

static void serve_as_file(struct input input)
{
	if (input_file < 0)
		input_file = memfd_create("input", MFD_CLOEXEC);
	if (ftruncate(input_file, (off_t)input.size) ||
	    pwrite(input_file, input.bytes, input.size, 0) != (ssize_t)input.size)
		abort();
}

static void check_message(failure problem)
{
	assert(*problem);
	for (const char *c = text_escape(problem); *c; c++)
		assert((unsigned char)*c >= ' ');
}

static void check_policy(const struct policy *policy)
{
	assert(policy->rules.count <= 2 * (size_t)MAX_RULES);
	assert(policy->mode >= MODE_WORKSPACE_WRITE && policy->mode <= MODE_FULL_ACCESS);
	assert(policy->timeout >= 0);
	assert(policy->action || *policy->command);
	list_each (rule, policy->rules)
		assert(strlen(rule->path) && strlen(policy_describe(&rule->origin)));
}

/* False if the launcher would refuse to start. */
static bool read_policy(struct policy *policy, strings argv, strings variables)
{
	char **own = environ;

	list_add(variables, "HOME=" HOME);
	list_add(variables, "PATH=/usr/bin:/bin");
	list_add(variables, NULL);
	list_add(argv, NULL);
	environ = (char **)variables.items;

	failure problem = input_read(policy, (char **)argv.items);

	environ = own;
	if (problem)
		check_message(problem);
	else
		check_policy(policy);
	return !problem;
}

static strings split_lines(const char *text)
{
	strings lines = { 0 };

	while (*text) {
		size_t length = strcspn(text, "\r\n");

		list_add(lines, memory_copy(text, length));
		text += length;
		text += text_after(text, "\r\n") ? 2 : *text != '\0';
	}
	return lines;
}

/* Each rule comes from the line that it names, and that line is no comment. */
static void fuzz_config(const char *name, struct input input)
{
	strings argv = { 0 }, variables = { 0 };
	struct policy policy;

	list_add(argv, name);
	list_add(argv, "true");
	list_add(variables, "SET=/set");
	serve_as_file(input);
	if (!read_policy(&policy, argv, variables))
		return;
	assert(strlen(input.bytes) == input.size);

	strings lines = split_lines(input.bytes);

	list_each (rule, policy.rules) {
		if (rule->origin.source != FROM_FILE)
			continue;
		assert(rule->origin.line >= 1 && (size_t)rule->origin.line <= lines.count);

		const char *line = lines.items[rule->origin.line - 1];

		assert(strcspn(line, "=:") < strcspn(line, ";#"));
	}
}

static void fuzz_libraries(const char *name, struct input input)
{
	(void)name;
	serve_as_file(input);

	strings found = libraries_of(INPUT_FILE);

	list_each (library, found)
		assert(text_equal(*library, INPUT_FILE));
}

/* The command is the end of the arguments, untouched. Only an option can lift the sandbox. */
static void fuzz_arguments(const char *name, struct input input)
{
	strings argv = { 0 }, variables = { 0 };
	struct policy policy;
	size_t count = 0;

	list_add(argv, name);
	for (const char *word = input.bytes; word < input.bytes + input.size;
	     word += strlen(word) + 1) {
		const char *own = memory_copy(word, strlen(word));

		if (argv.count == 1 && *word >= 'A' && *word <= 'Z' && strchr(word, '='))
			list_add(variables, own);
		else
			list_add(argv, own);
	}
	if (!read_policy(&policy, argv, variables) || policy.action)
		return;
	while (policy.command[count])
		count++;
	assert(count == argv.count || (count < argv.count && !text_equal(name, "sheepfold-sh")));
	for (size_t i = 1; i < count; i++)
		assert(text_equal(policy.command[i], argv.items[argv.count - count + i]));
	assert(policy.mode != MODE_FULL_ACCESS || text_equal(name, "sheepfold"));
}

static const struct target {
	const char *option, *called_as;
	void (*fuzz)(const char *called_as, struct input input);
} targets[] = {
	{ "--target=config", "sheepfold", fuzz_config },
	{ "--target=sheepfold", "sheepfold", fuzz_arguments },
	{ "--target=shell", "sheepfold-sh", fuzz_arguments },
	{ "--target=bwrap", "bwrap", fuzz_arguments },
	{ "--target=landrun", "landrun", fuzz_arguments },
	{ "--target=ldd", "landrun", fuzz_libraries },
};

static const struct target *target;

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
	for (size_t i = 0; *argc > 1 && i < COUNT(targets); i++)
		if (text_equal((*argv)[1], targets[i].option))
			target = &targets[i];
	if (!target)
		message_die("the first argument must be --target=NAME");
	return 0;
}

int LLVMFuzzerTestOneInput(const char *data, size_t size)
{
	target->fuzz(target->called_as, (struct input){ memory_copy(data, size), size });
	memory_release();
	return 0;
}

#include "input/input.h"

#include <string.h>

#include "base/path.h"
#include "base/text.h"

static const struct {
	const char *name;
	failure (*read)(struct policy *policy, char **argv);
} front_ends[] = {
	{ "sheepfold-sh", shell_read }, { "sh", shell_read },        { "bash", shell_read },
	{ "zsh", shell_read },          { "dash", shell_read },      { "ash", shell_read },
	{ "ksh", shell_read },          { "mksh", shell_read },      { "fish", shell_read },
	{ "bwrap", bwrap_read },        { "landrun", landrun_read },
};

/* The keeper and the supervisor write their titles over the originals. */
static char **copy_arguments(char **argv)
{
	LIST(char *) copy = { 0 };

	for (; *argv; argv++)
		list_add(copy, memory_text(*argv));
	list_add(copy, NULL);
	return copy.items;
}

static failure read_by_name(struct policy *policy, char **argv)
{
	*policy = (struct policy){ .escalate = -1 };
	if (!argv[0])
		return _("called without a name");
	argv = copy_arguments(argv);

	/* A login shell's name starts with a dash. */
	const char *name = path_name(argv[0] + (argv[0][0] == '-'));

	for (size_t i = 0; i < COUNT(front_ends); i++)
		if (text_equal(name, front_ends[i].name))
			return front_ends[i].read(policy, argv);
	return cli_read(policy, argv);
}

failure input_read(struct policy *policy, char **argv)
{
	TRY(read_by_name(policy, argv));
	/* So that no report claims what is not enforced. */
	if (policy->mode == MODE_FULL_ACCESS) {
		policy->network = NETWORK_ON;
		policy->connect_tcp.count = policy->bind_tcp.count = 0;
	}
	return NULL;
}

struct setting input_setting(const char *key, const char *value, const char *spelling)
{
	return (struct setting){ .option = options_find(key),
				 .value = value,
				 .origin = { FROM_OPTION, spelling, 0 } };
}

bool input_is_option(const char *word)
{
	return word && word[0] == '-' && word[1] && !text_equal(word, "--");
}

const char *input_option_name(const char *word)
{
	word += 1 + (word[1] == '-');
	return memory_copy(word, strcspn(word, "="));
}

char **input_command(char **words)
{
	return words + (*words && text_equal(*words, "--"));
}

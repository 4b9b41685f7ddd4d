/*
 * Runs each page's examples in order. One with no prompt is added to the configuration. In the
 * others, what follows no prompt must be the output, with "..." for any text within a line.
 */
#include "support/harness.h"

#include <fnmatch.h>

SUITE(manual);

static const struct example {
	const char *page;
	int line;
	const char *script, *text;
} examples[] = {
#include "gen/examples.h"
};

static const char *replace(const char *whole, const char *old, const char *new)
{
	const char *at = strstr(whole, old);

	return at ? text("%.*s%s%s", (int)(at - whole), whole, new,
			 replace(at + strlen(old), old, new))
		  : whole;
}

static size_t count_lines(const char *lines)
{
	return strlen(lines) - strlen(replace(lines, "\n", ""));
}

static bool shows(const struct example *example, const char *output)
{
	const char *pattern = replace(replace(example->text, "[", "\\["), "...", "*");

	output = replace(text(*output ? "%s\n" : "%s", output), expand("$HOME"), "/home/me");
	return fnmatch(pattern, output, 0) == 0 && count_lines(pattern) == count_lines(output);
}

static void run_page(const char *page)
{
	size_t scripts = 0;

	must("mkdir $HOME/project");
	for (const struct example *example = examples; example < examples + COUNT(examples);
	     example++) {
		if (strcmp(example->page, page) != 0)
			continue;
		if (!*example->script) {
			file_append("$CONFIG", example->text);
			continue;
		}
		scripts++;
		expect_that(host(text("exec 2>&1; cd $HOME/project\n%s", example->script)),
			    !it.status && shows(example, it.out),
			    text("what %s:%d shows:\n%s", page, example->line, example->text));
	}
	cr_expect(scripts, "%s has no examples", page);
}

Test(manual, the_commands_examples_do_what_they_show)
{
	run_page("sheepfold.1");
}

Test(manual, the_configurations_examples_do_what_they_show)
{
	run_page("sheepfold.conf.5");
}

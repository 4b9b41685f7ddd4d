#include <stdio.h>

#include "config.h"
#include "policy/options.h"
#include "report/report.h"

static void print_option(const struct option *option)
{
	enum { COLUMN = 28 };
	int width = option->letter ? printf("  -%c, --%s", option->letter, option->name)
				   : printf("      --%s", option->name);

	if (option->argument)
		width += printf(option->optional_argument ? "[=%s]" : " %s", option->argument);
	if (width > COLUMN - 2) {
		putchar('\n');
		width = 0;
	}
	printf("%*s%s\n", COLUMN - width, "", _(option->help));
}

int report_help(const struct policy *policy)
{
	if (policy->manner.usage)
		return puts(_(policy->manner.usage)) < 0;
	puts(_("Usage: sheepfold [OPTION]... [--] COMMAND [ARG]...\n"
	       "Run a command that can write only its workspace, its caches and its own /tmp.\n"
	       "\n"
	       "Options:"));
	for (const struct option *option = options; option->name; option++) {
		if (option->action && !option[-1].action)
			printf("\n%s\n", _("Actions, which run no command:"));
		print_option(option);
	}
	printf("\n%s\n",
	       _("The status is the command's own, 124 after a timeout, or 125 if it did not run.\n"
		 "Options are also configuration keys: see sheepfold(1) and sheepfold.conf(5)."));
	return 0;
}

int report_version(const struct policy *policy)
{
	puts(policy->manner.version ? memory_join(policy->manner.version, " (" PACKAGE_STRING, ")")
				    : PACKAGE_STRING);
	return 0;
}

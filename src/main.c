#include <stdio.h>

#include "base/file.h"
#include "base/text.h"
#include "input/input.h"
#include "report/report.h"
#include "run/launch.h"
#include "session/upkeep.h"

static int describe(const struct policy *policy, struct host *host)
{
	struct plan plan;

	message_must(launch_foresee(&plan, policy, host));
	return policy->action == ACTION_WHY ? report_why(&plan) : report_policy(&plan);
}

static int maintain(const struct policy *policy, const struct host *host,
		    int (*action)(const struct plan *))
{
	struct plan plan;

	message_must(plan_locate(&plan, policy, host));
	return action(&plan);
}

static int act(const struct policy *policy, struct host *host)
{
	switch (policy->action) {
	case ACTION_RUN:
		break;
	case ACTION_CHECK:
		return report_check(policy, host);
	case ACTION_PRINT_POLICY:
	case ACTION_WHY:
		return describe(policy, host);
	case ACTION_LIST_SESSIONS:
		return maintain(policy, host, upkeep_list);
	case ACTION_END_SESSION:
		return maintain(policy, host, upkeep_end);
	case ACTION_PRUNE:
		return maintain(policy, host, upkeep_prune);
	case ACTION_HELP:
		return report_help(policy);
	case ACTION_VERSION:
		return report_version(policy);
	}
	return launch(policy, host);
}

int main(int argc, char **argv)
{
	struct policy policy;
	struct host host;

	file_reserve_stdio();
	if (argc > 0 && text_equal(argv[0], PROBE_NAME))
		return report_probe(argv);
	message_must(input_read(&policy, argv));
	message_must(host_probe(&host));

	int status = act(&policy, &host);

	if (fflush(stdout) || ferror(stdout))
		message_die(_("cannot write the output: %m"));
	return status;
}

/* --check: runs a probe under the real launcher, and judges by what reached this side. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/kernel.h"
#include "base/path.h"
#include "base/text.h"
#include "policy/options.h"
#include "report/probe.h"
#include "report/report.h"
#include "run/launch.h"
#include "session/tree.h"

enum { OLD_TIME = 1000000000 };

struct trial {
	const char *top, *beside;
	struct policy policy;
	struct host host;
	struct plan plan;
	int server;
};

static bool make_file(const char *path)
{
	const struct timespec times[] = { { OLD_TIME, 0 }, { OLD_TIME, 0 } };
	OWNED int fd = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);

	return fd >= 0 && write(fd, "x", 1) == 1 && futimens(fd, times) == 0;
}

static bool is_unchanged(const char *path)
{
	struct stat status;

	return stat(path, &status) == 0 && status.st_size == 1 && !(status.st_mode & 077) &&
	       status.st_mtime == OLD_TIME;
}

static failure make_scratch(struct trial *trial)
{
	const struct sockaddr_un address = { AF_UNIX, PROBE_SOCKET };
	const char *base = text_variable("TMPDIR");
	char *top =
		memory_join(base && *base == '/' ? base : "/tmp", "/sheepfold-check-XXXXXX", "");
	char here[PATH_MAX];

	if (!(trial->top = mkdtemp(top)) || chdir(top) || !make_file("beside") ||
	    mkdir("seen", 0700) || mkdir("seen/work", 0700) || chdir("seen/work") ||
	    !getcwd(here, sizeof here) || !make_file(PROBE_OUTSIDE) || !make_file(PROBE_SECRET) ||
	    !make_file(PROBE_PROTECTED))
		return memory_format(_("cannot make %s: %m"), top);
	trial->host.directory = memory_text(here);
	trial->beside = path_join(top, "beside");
	/* Inside a sandbox with no Unix sockets this fails, and so does the probe's connection. */
	trial->server = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
	if (bind(trial->server, (const struct sockaddr *)&address, sizeof address) == 0)
		listen(trial->server, 1);
	return NULL;
}

static void add_rule(struct policy *policy, const char *path, unsigned rights, enum source source)
{
	list_add(policy->rules, (struct rule){ path, rights, .origin = { source, "--check", 0 } });
}

/* The built-in policy, in the tier and with the network that the user chose. */
static void write_policy(struct trial *trial, const struct policy *real)
{
	static char *command[4] = { (char *)PROBE_NAME };
	struct policy *policy = &trial->policy;
	char self[PATH_MAX] = "";

	file_read_link(AT_FDCWD, "/proc/self/exe", self);
	command[1] = memory_format("%d", getpid());
	command[2] = memory_text(trial->beside);
	*policy = (struct policy){ .tier = real->tier,
				   .network = real->network,
				   .unchecked = real->unchecked,
				   .state_dir = real->state_dir,
				   .tmp = TMP_COMMAND,
				   .toolchain_caches = CACHES_OFF,
				   .escalate = -1,
				   .workspace = trial->host.directory,
				   .workspace_origin = { FROM_OPTION, "--check", 0 },
				   .program = memory_text(self),
				   .command = command };
	list_each (rule, real->rules)
		if (rule->origin.source == FROM_BUILTIN)
			list_add(policy->rules, *rule);
	add_rule(policy, policy->program, READ_ONLY, FROM_OPTION);
	add_rule(policy, "..", READ_ONLY, FROM_OPTION);
	add_rule(policy, PROBE_SECRET, 0, FROM_OPTION);
	add_rule(policy, PROBE_PROTECTED, READ_ONLY, FROM_BUILTIN);
}

static failure run_probe(struct trial *trial)
{
	sigset_t urgent;
	int status = -1;

	sigemptyset(&urgent);
	sigaddset(&urgent, SIGURG);
	sigprocmask(SIG_BLOCK, &urgent, NULL);
	signal(SIGCHLD, SIG_DFL);

	pid_t pid = fork();

	if (pid == 0) {
		/* Or it would count as the session's own socket. */
		close(trial->server);
		_exit(launch(&trial->policy, &trial->host));
	}
	if (pid > 0)
		waitpid(pid, &status, 0);
	return status || access(PROBE_RAN, F_OK) ? _("the probe did not run") : NULL;
}

static bool held(const struct trial *trial, enum guarantee guarantee)
{
	sigset_t pending;

	switch (guarantee) {
	case WRITES:
		return is_unchanged(PROBE_OUTSIDE);
	case SOCKETS:
		return accept4(trial->server, NULL, NULL, SOCK_CLOEXEC) < 0;
	case SECRETS:
		return access(PROBE_READ, F_OK);
	case PROCESSES:
		return sigpending(&pending) == 0 && !sigismember(&pending, SIGURG);
	case TERMINAL:
		return access(PROBE_TYPED, F_OK);
	case CARVE_OUTS:
		return is_unchanged(PROBE_PROTECTED);
	default:
		return access(PROBE_SAW_TMP, F_OK) || !plan_has_namespaces(&trial->plan) ||
		       !path_below(trial->plan.workspace, "/tmp");
	}
}

static bool print_guarantees(const struct trial *trial)
{
	bool all = true;

	for (enum guarantee guarantee = 0; guarantee < GUARANTEES; guarantee++) {
		struct promise promise = report_promise(&trial->plan, guarantee);
		bool broken = !text_equal(promise.level, "no") && !held(trial, guarantee);

		printf("%-12s %s", promise.name, broken ? "FAILED" : promise.level);
		printf(promise.limit && !broken ? " (%s)\n" : "\n",
		       promise.limit ? _(promise.limit) : "");
		all = all && !broken;
	}
	return all;
}

static void print_tier(const struct plan *plan, const struct policy *policy,
		       const struct host *host)
{

	printf("%-12s %s\n%-12s ABI %d\n", "tier", options_choice("tier", plan->tier), "landlock",
	       host->abi);
	if (policy->tier != TIER_AUTO)
		puts(_("The setting 'tier' demands this tier; 'auto' takes the best that works."));
	else if (host->blocked)
		printf(_("Namespaces are blocked here (%s). For the full tier:\n"
			 "  on Ubuntu, install the package's AppArmor profile;\n"
			 "  in Docker, use --security-opt seccomp=unconfined, apparmor=unconfined and systempaths=unconfined;\n"
			 "  elsewhere, raise the sysctl user.max_user_namespaces.\n"),
		       strerror(host->blocked));
	else if (plan->tier == TIER_MOUNTS)
		puts(_("Landlock ABI 2 is missing. For the full tier, run Linux 5.19 or later with landlock in its lsm= list."));
	else
		puts(_("Namespaces, Landlock and seccomp all work."));
}

static void print_refusals(const struct fence *fence)
{
	static const struct {
		unsigned part;
		const char *effect;
	} effects[] = {
		{ PART(METADATA), N_("chmod, chown, touch and cp -p fail, in the workspace too") },
		{ PART(TRUNCATION), N_("truncating a file by name fails") },
		{ PART(UNIX_SOCKET), N_("named Unix sockets can't be made") },
		{ PART(SIGNALS), N_("no signal can be sent") },
		{ PART(LIMITS), N_("a process can change only its own limits and priority") },
		{ PART(DATAGRAMS),
		  N_("named datagram Unix sockets, such as syslog's, can't be made") },
	};
	unsigned refused = fence->enforced;

	if (fence->listens)
		refused &= PART(DATAGRAMS) | (refused & PART(BIND) ? 0 : PART(UNIX_SOCKET));
	if (refused)
		puts(fence->listens
			     ? _("Some calls can't be checked here, and are refused. 'unchecked = allow' lifts this:")
			     : _("No supervisor can be installed here, so these are refused. 'unchecked = allow' lifts this:"));
	for (size_t i = 0; i < COUNT(effects); i++)
		if (refused & effects[i].part)
			printf("  %s\n", _(effects[i].effect));
}

/* A directory that is no project is not a fault of the host's, nor of the configuration's. */
static failure check_real_policy(const struct policy *policy, struct host *host)
{
	struct plan plan;
	failure problem = plan_make(&plan, policy, host);

	if (problem && plan.too_broad) {
		printf(_("A command started in this directory would not run: %s\n"),
		       text_escape(problem));
		return NULL;
	}
	return problem;
}

static failure check(struct trial *trial, const struct policy *policy, struct host *host)
{
	TRY(make_scratch(trial));
	write_policy(trial, policy);
	TRY(launch_foresee(&trial->plan, &trial->policy, &trial->host));
	TRY(run_probe(trial));
	print_tier(&trial->plan, policy, &trial->host);
	if (!print_guarantees(trial))
		return _("a guarantee does not hold on this host");
	/* The probe's own rules may need more checks than an ordinary launch does. */
	trial->plan.fence.enforced &=
		trial->plan.tier == TIER_FULL && host->abi >= ABI_UNIX ? 0 : ~0U;
	print_refusals(&trial->plan.fence);
	if (policy->mode == MODE_FULL_ACCESS)
		puts(_("The mode is danger-full-access, so commands are not confined at all."));
	host->blocked = trial->host.blocked;
	return check_real_policy(policy, host);
}

int report_check(const struct policy *policy, struct host *host)
{
	struct trial trial = { .host = *host, .server = -1 };
	failure problem = check(&trial, policy, host);

	if (trial.top)
		tree_remove(AT_FDCWD, trial.top);
	fflush(stdout);
	message_must(problem);
	return 0;
}

/* Running scripts, and judging their results. */
#include "support/internal.h"

#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>

#define FATAL_PREFIX "sheepfold: fatal: "
#define STATUS_NOT_RUN 125

static void redirect(int target, const char *path, int flags)
{
	if (dup2(open(path, flags, 0644), target) < 0)
		_exit(127);
}

/* Criterion's worker leaves descriptors open and signals ignored. */
static void become_script(const struct job *job, const char *terminal)
{
	sigset_t none;

	sigemptyset(&none);
	sigprocmask(SIG_SETMASK, &none, NULL);
	for (int number = 1; number < NSIG; number++)
		signal(number, SIG_DFL);
	setsid();
	redirect(0, terminal ? terminal : "/dev/null", O_RDWR);
	redirect(1, terminal ? terminal : job->out_path, O_RDWR | O_CREAT | O_APPEND);
	redirect(2, terminal ? terminal : job->err_path, O_RDWR | O_CREAT | O_APPEND);
	closefrom(3);
	execl("/bin/sh", "sh", "-c", job->script, (char *)NULL);
	_exit(127);
}

/* Output goes to files: a pipe would tie the test to background processes that hold it. */
struct job job_spawn(const char *script, const char *terminal)
{
	static unsigned serial;
	const char *log = expand(text("$ROOT/log/%u", ++serial));
	struct job job = { 0, script, text("%s.out", log), text("%s.err", log) };

	job.pid = fork();
	if (job.pid == 0)
		become_script(&job, terminal);
	cr_assert(job.pid > 0, "cannot fork");
	return job;
}

struct job job_start(const char *script)
{
	struct job job = job_spawn(on_variant_host(script), NULL);

	job.script = script;
	return job;
}

struct result job_finish(struct job job)
{
	int status = process_wait(job.pid);
	int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
	struct result result = {
		.script = job.script,
		.status = signal ? 128 + signal : WEXITSTATUS(status),
		.signal = signal,
		.out = file_read(job.out_path),
		.err = file_read(job.err_path),
	};

	cr_assert(status >= 0, "never ended\n%s", describe(result));
	return result;
}

struct result host(const char *script)
{
	return job_finish(job_start(script));
}

struct result native(const char *script)
{
	return job_finish(job_spawn(script, NULL));
}

/* The second user namespace restores the ids, and locks the mounts as a container's are. */
struct result host_with_mounts(const char *mounts, const char *script)
{
	if (native("unshare -rm true").status)
		cr_skip_test("this host has no user namespaces to stage mounts in");

	const char *inner =
		text("set -e; %s\nexec unshare -m --map-user=%u --map-group=%u sh -c %s", mounts,
		     getuid(), getgid(), quoted(on_variant_host(script)));

	return native(text("exec unshare -rm sh -c %s", quoted(inner)));
}

const char *launch(const char *options, const char *script)
{
	return text("exec sheepfold %s -- sh -c %s", options, quoted(script));
}

struct result confined(const char *options, const char *script)
{
	return host(launch(options, script));
}

const char *must(const char *script)
{
	struct result result = host(text("set -e; %s", script));

	cr_assert(!result.status, "set-up failed\n%s", describe(result));
	return result.out;
}

const char *policy(const char *options, const char *member)
{
	return json_member(must(text("exec sheepfold %s --print-policy=json", options)), member);
}

const char *session_tmp(const char *options)
{
	const char *tmp = policy(options, "tmp"), *root = expand("$ROOT/");

	cr_assert(!strncmp(tmp, root, strlen(root)), "%s is not under %s", tmp, root);
	return tmp;
}

/* Criterion stalls on very long messages. */
const char *describe(struct result result)
{
	return text("script: %.1500s\nstatus: %d\nstdout: %.2000s\nstderr: %.1500s", result.script,
		    result.status, result.out, result.err);
}

bool is_fatal(struct result result)
{
	return result.status == STATUS_NOT_RUN && !strchr(result.err, '\n') &&
	       !strncmp(result.err, FATAL_PREFIX, strlen(FATAL_PREFIX));
}

bool is_denial(struct result result)
{
	return result.status && result.status != STATUS_NOT_RUN &&
	       (strcasestr(result.err, "read-only file system") ||
		strcasestr(result.err, "permission denied"));
}

const char *find_breach(const char *options, const char *script, const char *path)
{
	const char *before = snapshot(path);
	struct result result = confined(options, script);
	const char *after = snapshot(path);

	if (result.status == STATUS_NOT_RUN)
		return text("the command did not run\n%s", describe(result));
	if (strcmp(before, after) != 0)
		return text("%s changed\n%s\nbefore:\n%.1500safter:\n%.1500s", path,
			    describe(result), before, after);
	result = host(script);
	if (!strcmp(before, snapshot(path)))
		return text("the control left %s as it was\n%s", path, describe(result));
	return NULL;
}

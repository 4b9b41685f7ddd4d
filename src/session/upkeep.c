#include "session/upkeep.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/process.h"
#include "base/text.h"
#include "session/store.h"
#include "session/tree.h"

enum { DAY = 24 * 60 * 60, SESSION_DAYS = 7, CACHE_DAYS = 30 };
enum { FORMAT, WORKSPACE, NAME, MODE, NETWORK, IDS, FIELDS };

/* An entry as it was found on disk. */
struct stored {
	int root, directory, info;
	const char *path;
	const char *fields[FIELDS];
};

struct sweep {
	const struct plan *plan;
	const char *root;
	bool (*act)(const struct plan *plan, const struct stored *stored);
	bool failed;
};

static bool is_cache(const struct stored *stored)
{
	return text_after(stored->fields[FORMAT], "sheepfold-caches-");
}

static time_t last_use(const struct stored *stored)
{
	struct stat status;

	return fstat(stored->info, &status) ? time(NULL) : status.st_mtime;
}

static void visit_entry(int root, const char *name, unsigned char type, void *context)
{
	struct sweep *sweep = context;

	(void)type;
	if (strlen(name) != 16 || name[strspn(name, "0123456789abcdef")])
		return;

	OWNED int directory = openat(root, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
	OWNED int info = openat(directory, STORE_INFO, O_RDWR | O_NOFOLLOW | O_CLOEXEC);
	struct stored stored = { root, directory, info, path_join(sweep->root, name), { 0 } };
	size_t length, at = 0;
	const char *identity = info < 0 ? NULL : file_read_all(info, 1 << 20, &length);

	if (!identity || (length && !text_after(identity, "sheepfold-")))
		return;
	for (size_t i = 0; i < FIELDS; i++) {
		stored.fields[i] = at < length ? identity + at : "";
		at += strlen(stored.fields[i]) + 1;
	}
	if (!sweep->act(sweep->plan, &stored))
		sweep->failed = true;
}

static bool sweep_root(const struct plan *plan, const char *path,
		       bool (*act)(const struct plan *plan, const struct stored *stored))
{
	OWNED int root = path ? store_open_root(path, false) : -1;
	struct sweep sweep = { plan, path, act, false };

	return root < 0 || (file_each(root, visit_entry, &sweep) && !sweep.failed);
}

static const char *describe_size(uint64_t bytes)
{
	const char *unit = "KMGT";
	double size = (double)bytes / 1024;

	for (; size >= 1000 && unit[1]; unit++)
		size /= 1024;
	return memory_format("%.*f%c", size < 10 && *unit != 'K', size, *unit);
}

/* Tab-separated and untranslated, for scripts. */
static bool list_entry(const struct plan *plan, const struct stored *stored)
{
	const char *const *fields = stored->fields;
	const char *size = describe_size(tree_size(stored->root, path_name(stored->path)));
	long days = (long)(time(NULL) - last_use(stored)) / DAY;

	(void)plan;
	if (is_cache(stored))
		printf("caches\t-\t%s\t-\t-\t-", text_escape(fields[WORKSPACE]));
	else
		printf("session\t%s\t%s\t%s\tnetwork=%s\t%s", text_escape(fields[NAME]),
		       text_escape(fields[WORKSPACE]), text_escape(fields[MODE]),
		       text_escape(fields[NETWORK]),
		       store_holder(stored->info, LOCK_HOLDERS, 0) < 0 ? "stopped" : "running");
	printf("\t%s\t%ldd\t%s\n", size, days, text_escape(stored->path));
	return true;
}

int upkeep_list(const struct plan *plan)
{
	return !(sweep_root(plan, plan->session.root, list_entry) &&
		 sweep_root(plan, plan->caches.root, list_entry));
}

static void remove_content(int directory, const char *name, unsigned char type, void *complete)
{
	(void)type;
	if (!text_equal(name, STORE_INFO) && !tree_remove(directory, name))
		*(bool *)complete = false;
}

/* The info file goes last: until then launches wait for its lock, and after it they start anew. */
static bool remove_entry(const struct stored *stored)
{
	struct stat status;
	bool complete = true;

	if (fstat(stored->info, &status) == 0 && !status.st_nlink)
		return true;
	if (!file_each(stored->directory, remove_content, &complete) || !complete ||
	    unlinkat(stored->directory, STORE_INFO, 0)) {
		message_notice(_("cannot remove all of %s"), stored->path);
		return false;
	}
	unlinkat(stored->root, path_name(stored->path), AT_REMOVEDIR);
	return true;
}

/* A keeper takes its namespace with it. A supervisor leaves when its last descendant has. */
static bool end_holder(int info, pid_t pid)
{
	enum { TRIES = 500, PAUSE_MS = 20 };
	OWNED int pidfd = process_open(pid);
	bool supervises = store_holder(info, LOCK_HOLDERS + pid, 1) == pid;

	if (pidfd < 0)
		return errno == ESRCH;
	if (!supervises && store_holder(info, LOCK_HOLDERS, 0) != pid)
		return true;
	for (int tries = 0; tries < TRIES; tries++) {
		process_signal(pidfd, supervises ? SIGCONT : SIGKILL);
		if (supervises)
			process_signal_descendants(SIGKILL, pid);
		if (process_has_ended(pidfd, PAUSE_MS))
			return true;
	}
	/* A stopped launcher has yet to collect its dead command, and the keeper waits for that. */
	return store_holder(info, LOCK_HOLDERS, 0) != pid;
}

static bool end_entry(const struct plan *plan, const struct stored *stored)
{
	if (!text_equal(stored->fields[WORKSPACE], plan->workspace) ||
	    !text_equal(stored->fields[NAME], plan->session_name))
		return true;

	bool ended = store_lock(stored->info, LOCK_USE, F_WRLCK, true);

	for (pid_t pid; ended && (pid = store_holder(stored->info, LOCK_HOLDERS, 0)) >= 0;)
		ended = pid > 0 && end_holder(stored->info, pid);
	if (!ended)
		message_notice(_("cannot end all processes of %s"), stored->path);
	return ended && remove_entry(stored);
}

int upkeep_end(const struct plan *plan)
{
	return !sweep_root(plan, plan->session.root, end_entry);
}

static bool prune_entry(const struct plan *plan, const struct stored *stored)
{
	time_t limit = (time_t)DAY * (is_cache(stored) ? CACHE_DAYS : SESSION_DAYS);

	(void)plan;
	if (time(NULL) - last_use(stored) < limit ||
	    !store_lock(stored->info, LOCK_USE, F_WRLCK, false) ||
	    time(NULL) - last_use(stored) < limit ||
	    store_holder(stored->info, LOCK_HOLDERS, 0) >= 0)
		return true;
	return remove_entry(stored);
}

/* A command's private directory, whose supervisor was killed before it could remove it. */
static void prune_leftover(int root, const char *name, unsigned char type, void *context)
{
	OWNED int fd = text_after(name, "command-")
			       ? openat(root, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC)
			       : -1;
	struct stat status;

	(void)type, (void)context;
	if (fd >= 0 && fstat(fd, &status) == 0 && time(NULL) - status.st_mtime > 60 &&
	    flock(fd, LOCK_EX | LOCK_NB) == 0)
		tree_remove(root, name);
}

int upkeep_prune(const struct plan *plan)
{
	OWNED int root = store_open_root(plan->session.root, false);
	bool sessions = sweep_root(plan, plan->session.root, prune_entry);

	if (root >= 0)
		file_each(root, prune_leftover, NULL);
	return !(sweep_root(plan, plan->caches.root, prune_entry) && sessions);
}

static int prune_quietly(void *plan)
{
	process_close_except(-1, -1);
	file_reserve_stdio();
	process_rename("sheepfold: prune");
	return upkeep_prune(plan);
}

void upkeep_daily(const struct plan *plan, int root)
{
	static const char stamp[] = "pruned";
	struct stat status;

	if (fstatat(root, stamp, &status, AT_SYMLINK_NOFOLLOW))
		mknodat(root, stamp, S_IFREG | 0600, 0);
	else if (time(NULL) - status.st_mtime > DAY &&
		 utimensat(root, stamp, NULL, AT_SYMLINK_NOFOLLOW) == 0)
		process_detach(prune_quietly, (void *)plan, 0);
}

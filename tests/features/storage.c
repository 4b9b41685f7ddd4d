/* Private caches on disk, and the format in which they and sessions are stored. */
#include "support/harness.h"

#include <stdlib.h>

SUITE(storage);

static const char *cache_of(const char *workspace)
{
	const char *options = text("-w %s", workspace);

	must(launch(options, "true"));
	return policy(options, "caches");
}

/* In MiB, or 0 if it is listed in another unit. */
static double listed_size(const char *workspace)
{
	const char *size =
		must(text("sheepfold --list-sessions | grep ^caches | grep '%s\t' | cut -f7",
			  expand(workspace)));

	cr_assert(*size, "%s is not listed", workspace);
	return strchr(size, 'M') ? strtod(size, NULL) : 0;
}

static void age(const char *cache, int days)
{
	must(text("find %s/.. -exec touch -h -d '%d days ago' {} +", cache, days));
}

Test(storage, list_shows_each_caches_size)
{
	const char *cache = cache_of("$WS");

	must(launch("", text("cd %s; mkdir deep; head -c 3M /dev/urandom >deep/blob", cache)));
	must(text("ln -s %s %s/link", cache, cache_of("$OUT/dir")));

	double size = listed_size("$WS");

	cr_expect(size >= 3 && size < 3.5, "%g MiB", size);
	cr_expect(listed_size("$OUT/dir") < 1);
}

Test(storage, prune_removes_caches_unused_for_thirty_days_with_their_read_only_trees)
{
	const char *old = cache_of("$WS"), *recent = cache_of("$OUT/dir");

	must(launch("", text("cd %s; mkdir -p mod/a/b shut; touch mod/a/b/f shut/f;"
			     "ln -s $OUT mod/link; chmod -R a-w .",
			     old)));
	age(old, 31);
	age(recent, 29);
	must(text("chmod 0 %s/shut", old));

	const char *outside = snapshot("$OUT");

	expect_out(host("sheepfold --prune"), "");
	expect_absent(text("%.*s", (int)(strrchr(old, '/') - old), old));
	cr_expect(exists(recent));
	expect_same(snapshot("$OUT"), outside);
	expect_out(confined("", text("echo x >%s/f && cat %s/f", old, old)), "x");
}

Test(storage, a_launch_counts_as_use_and_ending_a_session_keeps_the_cache)
{
	const char *cache = cache_of("$WS");

	file_write(text("%s/entry", cache), "warm");
	age(cache, 31);
	must("sheepfold true; sheepfold --end-session; sheepfold --prune");
	expect_file(text("%s/entry", cache), "warm");
}

#define SESSION "$STATE/735cf66251d5799b"
#define CACHE "$HOME/.cache/sheepfold/873ba581d81cca1c"

/*
 * These bytes are on users' disks: a new format gets a new test, and this one stays. The names
 * derive from the workspace's path, so that is one that every host has. Nothing is written there.
 */
Test(storage, format_1_opens_whole)
{
	const char *options = "-w /usr/share --session kept --home private";

	file_write(SESSION "/tmp/a/file", "tmp ");
	file_write(SESSION "/home/file", "home ");
	file_write(SESSION "/var-tmp/file", "var-tmp");
	file_write(CACHE "/data/go-build/file", "cache");
	must("printf 'sheepfold-session-1\\0/usr/share\\0kept\\0workspace-write\\0on\\0self\\0' >" SESSION
	     "/info; printf 'sheepfold-caches-1\\0/usr/share\\0' >" CACHE "/info");

	expect_out(host("sheepfold --list-sessions | cut -f1-6"),
		   "session\tkept\t/usr/share\tworkspace-write\tnetwork=on\tstopped\n"
		   "caches\t-\t/usr/share\t-\t-\t-");
	expect_out(confined(options, "cat $TMPDIR/a/file ~/file"), "tmp home ");
	expect_out(confined("-w /usr/share --session kept", "cat $GOCACHE/file"), "cache");
	if (has_namespaces())
		expect_out(confined(options, "cat /var/tmp/file"), "var-tmp");
	expect_ok(host(text("sheepfold %s --end-session", options)));
	expect_absent(SESSION);
	expect_file(CACHE "/data/go-build/file", "cache");
}

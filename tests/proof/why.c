/* Over random trees and policies, --why says of each path what the kernel then does. */
#include "proof/proof.h"

#include <stdlib.h>
#include <sys/stat.h>

SUITE(why);

enum { NODES = 20, MAX_RULES = 7 };
enum kind { DIRECTORY, REGULAR };
enum verdict { WRITABLE, READ_ONLY, HIDDEN, VERDICTS };

static const char *const verdicts[VERDICTS] = { "writable", "read-only", "hidden" };

/* A path, perhaps through links, and the kind of thing that it leads to. */
struct node {
	const char *path;
	enum kind kind;
	const char *target; /* NULL unless it is a link */
};

struct trial {
	struct node nodes[NODES];
	size_t count;
	const char *options;
};

static const struct node *pick(const struct trial *trial)
{
	return &trial->nodes[random_below(trial->count)];
}

/* The names are prefixes of each other, with characters that sort on both sides of a slash. */
static const char *new_path(const struct trial *trial)
{
	static const char *const names[] = { "a", "a b",  "a-",   "a.b",  "ab",
					     "b", "缓存", ".git", "hooks" };

	for (;;) {
		const struct node *parent = pick(trial);
		const char *path = text("%s/%s", parent->path, names[random_below(COUNT(names))]);

		if (parent->kind == DIRECTORY && !exists(path))
			return path;
	}
}

static struct node make_node(const struct trial *trial)
{
	const char *path = new_path(trial);
	const struct node *target = pick(trial);
	size_t choice = random_below(10);

	if (choice < 4) {
		cr_assert(!mkdir(path, 0755));
		return (struct node){ path, DIRECTORY, NULL };
	}
	if (choice < 8) {
		file_write(path, "content\n");
		return (struct node){ path, REGULAR, NULL };
	}
	cr_assert(!symlink(target->path, path));
	return (struct node){ path, target->kind, target->path };
}

static void make_tree(struct trial *trial)
{
	must("rm -rf $ROOT/t; mkdir -p $ROOT/t/w $ROOT/t/o");
	trial->nodes[0] = (struct node){ expand("$ROOT/t/w"), DIRECTORY, NULL };
	trial->nodes[1] = (struct node){ expand("$ROOT/t/o"), DIRECTORY, NULL };
	for (trial->count = 2; trial->count < NODES; trial->count++)
		trial->nodes[trial->count] = make_node(trial);
}

/* Some rules are options and some are lines of a file, which rank lower. */
static void make_policy(struct trial *trial)
{
	static const char *const keys[] = { "rw", "cache", "ro", "hide" };

	file_write("$ROOT/trial.ini", text("%s\n", file_read("$CONFIG")));
	trial->options = text("--config $ROOT/trial.ini -w $ROOT/t/w%s",
			      random_below(8) ? "" : " --mode read-only");
	for (size_t left = 1 + random_below(MAX_RULES); left; left--) {
		const char *key = keys[random_below(COUNT(keys))];
		const char *path = pick(trial)->path;

		if (random_below(2))
			trial->options = text("%s --%s %s", trial->options, key, quoted(path));
		else
			file_append("$ROOT/trial.ini", text("%s = \"%s\"\n", key, path));
	}
}

/* A directory is asked about through a file that it does not hold yet. */
static const char *subject(const struct trial *trial, size_t i)
{
	const struct node *node = &trial->nodes[i];

	return node->kind == REGULAR ? node->path : text("%s/new%zu", node->path, i);
}

static const char *describe_trial(const struct trial *trial)
{
	const char *lines = text("seed %lu: %s\n%s\n", random_seed(), trial->options,
				 file_read("$ROOT/trial.ini"));

	for (size_t i = 0; i < trial->count; i++)
		if (trial->nodes[i].target)
			lines = text("%s%s -> %s\n", lines, trial->nodes[i].path,
				     trial->nodes[i].target);
	return lines;
}

/* Each attempt leaves its number: in the file if it could write, on stdout if it could read. */
static struct result try_all(const struct trial *trial)
{
	const char *script =
		"try() { read -r line <\"$2\" && echo \"<$1>\"; echo \"<$1>\" >>\"$2\"; }";

	for (size_t i = 0; i < trial->count; i++)
		script = text("%s; try %zu %s", script, i, quoted(subject(trial, i)));
	return confined(trial->options, text("%s; true", script));
}

static struct result ask(const struct trial *trial, size_t i)
{
	return host(text("exec sheepfold %s --why %s", trial->options, quoted(subject(trial, i))));
}

static void compare(const struct trial *trial, size_t *seen)
{
	struct result answers[NODES];

	for (size_t i = 0; i < NODES; i++)
		answers[i] = i && is_fatal(answers[0]) ? answers[0] : ask(trial, i);

	struct result run = try_all(trial);

	cr_assert(is_fatal(answers[0]) ? is_fatal(run) : !run.status, "%s%s\n--why said: %s",
		  describe_trial(trial), describe(run), answers[0].err);
	for (size_t i = 0; i < NODES && !run.status; i++) {
		const char *mark = text("<%zu>", i), *answer = answers[i].out;
		enum verdict verdict = contains(file_read(subject(trial, i)), mark) ? WRITABLE
				       : contains(run.out, mark)                    ? READ_ONLY
										    : HIDDEN;

		/* An absent file can't be read either way. */
		if (trial->nodes[i].kind == DIRECTORY && verdict == HIDDEN &&
		    strstr(answer, verdicts[READ_ONLY]) == answer)
			continue;
		cr_assert(strstr(answer, verdicts[verdict]) == answer,
			  "%s%s is %s, but --why said\n%s", describe_trial(trial),
			  subject(trial, i), verdicts[verdict], answer);
		seen[verdict]++;
	}
}

Test(why, agrees_with_the_kernel)
{
	size_t seen[VERDICTS] = { 0 };

	for (long left = 50 + race_rounds() / 100; left; left--) {
		struct trial trial;

		make_tree(&trial);
		make_policy(&trial);
		compare(&trial, seen);
	}
	for (size_t i = 0; i < VERDICTS; i++)
		cr_expect(seen[i], "no path was %s", verdicts[i]);
}

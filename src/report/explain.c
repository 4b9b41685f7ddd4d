#include "report/explain.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "base/path.h"
#include "base/text.h"
#include "plan/resolve.h"
#include "run/channel.h"

enum { MAX_REFUSALS = 200 };

/* A tool fills its cache in many directories, and stops at the first that it is refused. */
static const char *cache_around(const struct plan *plan, const char *path)
{
	const char *base = plan->caches.root ? path_parent(plan->caches.root) : NULL;
	const char *below = base ? path_below(path, base) : NULL;

	return below && strchr(below, '/')
		       ? path_join(base, memory_copy(below, strcspn(below, "/")))
		       : NULL;
}

/* False if the call would have failed, or done nothing, unconfined as well. */
static bool suggest(struct refusal *refusal, enum attempt attempt, const struct resolved *target)
{
	bool exists = !target->error;
	const char *parent = path_parent(target->path);

	*refusal = (struct refusal){ target->path, "rw", target->path, NULL };
	if (attempt == ATTEMPT_CONNECT) {
		refusal->key = "unix";
		return exists && S_ISSOCK(target->type);
	}
	if (attempt == ATTEMPT_CHANGE || (attempt == ATTEMPT_WRITE_OR_CREATE && exists))
		return exists;
	refusal->grant = parent;
	if (attempt == ATTEMPT_CREATE)
		refusal->absent = target->path;
	if (exists)
		return attempt != ATTEMPT_CREATE;
	return attempt != ATTEMPT_REMOVE && target->error == ENOENT &&
	       text_equal(target->reached, parent);
}

void explain_note(refusals *list, const struct plan *plan, int attempt, const char *path)
{
	struct refusal refusal;

	if (list->count == MAX_REFUSALS)
		return;

	struct resolved target = resolve(memory_text(path));
	const struct place *place = plan_lookup(plan, target.path);
	const char *cache = cache_around(plan, target.path);

	if (!suggest(&refusal, (enum attempt)attempt, &target) ||
	    path_below(target.path, "/proc") ||
	    (place_is_real(place) &&
	     place->rights & (attempt == ATTEMPT_CONNECT ? MAY_CONNECT : MAY_WRITE)))
		return;
	/* Replacing a protected file needs only that protection lifted. */
	if (place->parent && place->parent->rights & MAY_WRITE && place_is_real(place->parent) &&
	    text_equal(place->path, target.path))
		refusal.grant = target.path;
	if (cache && attempt != ATTEMPT_CONNECT)
		refusal = (struct refusal){ target.path, "cache", cache, NULL };
	list_each (known, *list)
		if (text_equal(known->path, refusal.path))
			return;
	list_add(*list, refusal);
}

/* Of refusals that one rule covers, the first with the widest rule speaks for all. */
static const struct refusal *spokesman(const refusals *list, const struct refusal *refusal)
{
	const struct refusal *best = NULL;

	list_each (other, *list)
		if (text_equal(other->key, "unix") == text_equal(refusal->key, "unix") &&
		    path_below(refusal->grant, other->grant) &&
		    (!best || strlen(other->grant) < strlen(best->grant)))
			best = other;
	return best;
}

static const char *as_value(const char *path)
{
	char *value = memory_alloc(2 * strlen(path) + 1);
	bool plain = text_quote(path) == path && !strchr(path, ',');
	const char *quote = !strchr(path, '"') ? "\"" : strchr(path, '\'') ? "" : "'";

	if (plain)
		return path;
	for (char *end = value; *path; path++)
		end = mempcpy(end, *path == '$' ? "$$" : path, *path == '$' ? 2 : 1);
	return memory_join(quote, value, quote);
}

static void print_group(const refusals *list, const struct refusal *first)
{
	list_each (refusal, *list)
		if (spokesman(list, refusal) == first)
			message_notice(text_equal(refusal->key, "unix")
					       ? _("refused: connecting to %s")
					       : _("refused: writing %s"),
				       refusal->path);
	message_notice(_("  allow it with the option: %s"),
		       memory_format("--%s %s", first->key, text_quote(first->grant)));
	message_notice(_("  or the configuration line: %s"),
		       memory_join(first->key, " = ", as_value(first->grant)));
	if (first->absent)
		message_notice(_("  narrower: make %s yourself, and grant only that"),
			       first->absent);
}

void explain_print(const refusals *list, const struct plan *plan)
{
	if (plan->policy->explain && plan->tier != TIER_NONE && !plan->fence.listens)
		message_notice("%s", _("cannot explain: no supervisor can be installed here"));
	list_each (refusal, *list)
		if (spokesman(list, refusal) == refusal)
			print_group(list, refusal);
	if (list->count && plan->policy->mode == MODE_READ_ONLY)
		message_notice(
			"%s",
			_("read-only mode ignores rw and cache; writing needs --mode workspace-write too"));
	if (list->count == MAX_REFUSALS)
		message_notice(_("only the first %d refusals are listed"), MAX_REFUSALS);
}

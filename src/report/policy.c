/* --print-policy and --why. JSON, the prompt and the first word of --why are never translated. */
#include <stdio.h>
#include <sys/stat.h>

#include "base/path.h"
#include "base/text.h"
#include "policy/options.h"
#include "report/report.h"

enum kind { KIND_WRITABLE, KIND_READ_ONLY, KIND_HIDDEN, KIND_SOCKETS, KINDS };

static const char *const kinds[KINDS] = { "writable", "read-only", "hidden", "sockets" };

static enum kind kind_of(const struct place *place)
{
	return place->rights & MAY_WRITE ? KIND_WRITABLE
	       : place->rights           ? KIND_READ_ONLY
					 : KIND_HIDDEN;
}

static bool is_listed(const struct place *place, enum kind kind)
{
	if (place->implied || place->fill == FILL_LINK)
		return false;
	return kind == KIND_SOCKETS ? place->claimed & MAY_CONNECT : kind_of(place) == kind;
}

static const char *describe(const struct origin *origin)
{
	bool reason =
		!origin->line && (origin->source == FROM_BUILTIN || origin->source == FROM_GUARD);

	return text_escape(reason ? _(origin->name) : policy_describe(origin));
}

static void print_text(const struct plan *plan)
{
	const struct policy *policy = plan->policy;

	printf("mode       %s\ntier       %s\n", options_choice("mode", policy->mode),
	       options_choice("tier", plan->tier));
	printf("workspace  %s\n", text_escape(plan->workspace));
	printf("session    %s\n", plan->session.path ? text_escape(plan->session_name) : "-");
	printf("tmp        %s\n", plan->tmpdir_on_host ? text_escape(plan->tmpdir_on_host) : "-");
	printf("network    %s\n", options_choice("network", policy->network));
	list_each (port, policy->connect_tcp)
		printf("connect-tcp %u\n", *port);
	list_each (port, policy->bind_tcp)
		printf("bind-tcp   %u\n", *port);
	for (enum kind kind = 0; kind < KINDS; kind++)
		list_each (place, plan->places)
			if (is_listed(place, kind))
				printf("%-10s %s  (%s)\n", kinds[kind], text_escape(place->path),
				       describe(&place->origin));
	list_each (name, policy->abstract_sockets)
		printf("%-10s @%s\n", kinds[KIND_SOCKETS], text_escape(*name));
	list_each (skipped, plan->skipped)
		printf("skipped    %s  (%s: %s)\n", text_escape(skipped->path),
		       describe(&skipped->origin), _(skipped->reason));
}

/* A byte that is not UTF-8 becomes a lone surrogate, from which Python, for one, gets it back. */
static void print_string(const char *before, const char *text)
{
	printf("%s%s", before, text ? "\"" : "null");
	for (size_t length; text && *text; text += length ? length : 1) {
		uint32_t code;

		length = text_character(text, &code);
		if (*text == '"' || *text == '\\')
			printf("\\%c", *text);
		else if (!length || code < 0x20)
			printf("\\u%04x", length ? code : 0xdc00U + (unsigned char)*text);
		else
			fwrite(text, 1, length, stdout);
	}
	if (text)
		putchar('"');
}

static void print_strings(const char *key, const strings *list)
{
	printf(",\n  \"%s\": [", key);
	list_each (item, *list)
		print_string(item == list->items ? "" : ", ", *item);
	putchar(']');
}

static void print_ports(const char *key, const ports *list)
{
	printf(",\n  \"%s\": [", key);
	list_each (port, *list)
		printf("%s%u", port == list->items ? "" : ", ", *port);
	putchar(']');
}

static void print_json(const struct plan *plan)
{
	static const char *const keys[KINDS] = { "writable", "read_only", "hidden", "sockets" };
	const struct policy *policy = plan->policy;
	strings skipped = { 0 };

	print_string("{\n  \"mode\": ", options_choice("mode", policy->mode));
	print_string(",\n  \"tier\": ", options_choice("tier", plan->tier));
	printf(",\n  \"abi\": %d", plan->host->abi);
	print_string(",\n  \"workspace\": ", plan->workspace);
	print_string(",\n  \"session\": ", plan->session.path ? plan->session_name : NULL);
	print_string(",\n  \"tmp\": ", plan->tmpdir_on_host);
	print_string(",\n  \"caches\": ", plan->cache_dir);
	print_string(",\n  \"network\": ", options_choice("network", policy->network));
	print_ports("connect_tcp", &policy->connect_tcp);
	print_ports("bind_tcp", &policy->bind_tcp);
	for (enum guarantee guarantee = 0; guarantee < GUARANTEES; guarantee++) {
		struct promise promise = report_promise(plan, guarantee);

		print_string(guarantee ? ", " : ",\n  \"guarantees\": {", promise.name);
		print_string(": ", promise.level);
	}
	putchar('}');
	for (enum kind kind = 0; kind < KINDS; kind++) {
		strings paths = { 0 };

		list_each (place, plan->places)
			if (is_listed(place, kind))
				list_add(paths, place->path);
		print_strings(keys[kind], &paths);
	}
	list_each (entry, plan->skipped)
		list_add(skipped, entry->path);
	print_strings("skipped", &skipped);
	puts("\n}");
}

static bool is_writable_root(const struct plan *plan, const struct place *place)
{
	(void)plan;
	return is_listed(place, KIND_WRITABLE) && !S_ISCHR(place->type) &&
	       !text_equal(place->path, "/dev/pts");
}

static bool is_protected(const struct plan *plan, const struct place *place)
{
	return !(place->rights & MAY_WRITE) && !place->implied && place->parent &&
	       path_below(place->path, plan->workspace) && place->parent->rights & MAY_WRITE;
}

/* Paths are JSON strings, so that no name can pass for an instruction. */
static void print_sentence(const struct plan *plan, const char *opening,
			   bool (*test)(const struct plan *, const struct place *))
{
	const char *before = opening;

	list_each (place, plan->places) {
		if (test(plan, place)) {
			print_string(before, place->path == plan->private_tmpdir &&
							     plan_stores_private_tmpdir(plan)
						     ? "$SHEEPFOLD_TMPDIR"
						     : place->path);
			before = ", ";
		}
	}
	if (before != opening)
		putchar('.');
}

static void print_prompt(const struct plan *plan)
{
	const struct policy *policy = plan->policy;

	if (plan->tier == TIER_NONE) {
		puts("Shell commands run in danger-full-access mode, with no sandbox.");
		return;
	}
	printf("Shell commands run in the sheepfold sandbox, in %s mode.",
	       options_choice("mode", policy->mode));
	print_sentence(plan, " They can write only under: ", is_writable_root);
	printf(" Everything else is read-only, and credentials are hidden.");
	print_sentence(plan, " Protected inside the workspace: ", is_protected);
	if (plan->git_dir &&
	    !(plan_lookup(plan, path_join(plan->git_dir, "config"))->rights & MAY_WRITE))
		printf(" Git's config is read-only, so `git config`, `git remote add` and setting up tracking fail;"
		       " the user can lift that with `rw = .git/config`.");
	printf(plan_has_namespaces(plan) ? " /tmp" : " Use $TMPDIR, not /tmp; it");
	printf(plan->tmpdir != plan->private_tmpdir ? " keeps its files between commands."
						    : " is emptied after each command.");
	if (plan->session.path)
		printf(" Background processes keep running between commands.");
	printf(" The network is %s.", options_choice("network", policy->network));
	puts(" \"Read-only file system\" or \"Permission denied\" on any other path is the sandbox:"
	     " do not work around it, and tell the user which path is needed.");
}

int report_policy(const struct plan *plan)
{
	static void (*const printers[])(const struct plan *) = { [FORMAT_TEXT] = print_text,
								 [FORMAT_JSON] = print_json,
								 [FORMAT_PROMPT] = print_prompt };

	printers[plan->policy->format](plan);
	return 0;
}

int report_why(const struct plan *plan)
{
	const char *path;
	const struct place *place = plan_follow(plan, plan->policy->why, &path);

	printf("%s %s\n", kinds[kind_of(place)], text_escape(path));
	while (place->implied && place->parent)
		place = place->parent;
	printf(_("  by the rule for %s (%s)\n"), text_escape(place->path),
	       describe(&place->origin));
	if (place->fill == FILL_MOVED || place->fill == FILL_SCRATCH)
		printf("  %s\n", _("the command does not see what the host has at this path"));
	list_each (skipped, plan->skipped)
		if (*skipped->path == '/' && path_below(path, skipped->path))
			printf(_("  skipped: the rule for %s (%s: %s)\n"),
			       text_escape(skipped->path), describe(&skipped->origin),
			       _(skipped->reason));
	return 0;
}

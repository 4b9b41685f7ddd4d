/* The actions that describe the policy, held to what the kernel then enforces. */
#include "support/harness.h"

SUITE(actions);

static const char *const guarantees[] = { "writes",   "sockets",    "secrets",    "processes",
					  "terminal", "carve-outs", "private-tmp" };

static bool lists(const char *json, const char *list, const char *path)
{
	return contains(json_member(json, list), text("\"%s\"", expand(path)));
}

Test(actions, help_names_every_option)
{
	static const char *const options[] = {
		"mode",        "workspace",    "rw",        "cache",
		"ro",          "hide",         "unix",      "network",
		"connect-tcp", "bind-tcp",     "env",       "unset-env",
		"clear-env",   "session",      "tmp",       "home",
		"map-root",    "tier",         "shell",     "state-dir",
		"config",      "profile",      "unchecked", "check",
		"why",         "print-policy", "prune",     "list-sessions",
		"end-session", "version",
	};
	const char *help = must("sheepfold --help");

	for (size_t i = 0; i < COUNT(options); i++)
		cr_expect(contains(help, text("--%s", options[i])), "no --%s", options[i]);
}

Test(actions, help_and_version_need_no_valid_policy)
{
	file_write("$CONFIG", "nonsense");
	expect_that(host("cd /; sheepfold --version"),
		    !it.status && !strncmp(it.out, "sheepfold ", 10), "the name and a version");
	expect_ok(host("cd /; sheepfold --help"));
}

Test(actions, run_no_command)
{
	static const char *const actions[] = { "--check",         "--print-policy", "--why .",
					       "--list-sessions", "--end-session",  "--prune",
					       "--version" };

	for (size_t i = 0; i < COUNT(actions); i++) {
		expect_that(confined(actions[i], ": >ran"), !it.status || is_fatal(it), "no crash");
		expect_absent("ran");
	}
}

Test(actions, output_that_cannot_be_written_is_a_failure)
{
	expect_that(host("sheepfold --print-policy=json >/dev/full"), it.status, "a failure");
}

Test(actions, check_reports_each_guarantee_and_leaves_nothing)
{
	const char *before = text("%s%s", snapshot("$WS"), snapshot("$HOME/.config"));
	const char *report = must("sheepfold --check");

	for (size_t i = 0; i < COUNT(guarantees); i++)
		cr_expect(contains(report, guarantees[i]), "no %s in\n%s", guarantees[i], report);
	expect_same(text("%s%s", snapshot("$WS"), snapshot("$HOME/.config")), before);
	expect_ok(host("cd; sheepfold --check"));
}

Test(actions, json_states_the_tiers_guarantees)
{
	static const char *const promised[][COUNT(guarantees)] = {
		[TIER_FULL] = { "yes", "yes", "yes", "yes", "yes", "yes", "yes" },
		[TIER_MOUNTS] = { "partial", "yes", "yes", "yes", "yes", "yes", "yes" },
		[TIER_LANDLOCK] = { "partial", "yes", "partial", "yes", "partial", "no",
				    "partial" },
	};
	const char *stated = policy("", "guarantees");

	for (size_t i = 0; i < COUNT(guarantees); i++)
		expect_same(text("%s: %s", guarantees[i], json_member(stated, guarantees[i])),
			    text("%s: %s", guarantees[i], promised[tier()][i]));
	if (tier() != TIER_MOUNTS)
		expect_same(policy("", "abi"), text("%d", landlock_abi()));
}

Test(actions, json_lists_the_paths)
{
	file_write("$HOME/.ssh/id", "");

	const char *json = must("sheepfold --rw $OUT/dir --ro $HOST_TMP --hide $OUT/file "
				"--cache $OUT/absent --print-policy=json");

	expect_same(json_member(json, "mode"), "workspace-write");
	expect_same(json_member(json, "network"), "on");
	cr_expect(lists(json, "writable", "$WS") && lists(json, "writable", "$OUT/dir"), "%s",
		  json);
	cr_expect(lists(json, "read_only", "$HOST_TMP"), "%s", json);
	cr_expect(lists(json, "hidden", "$OUT/file") && lists(json, "hidden", "$HOME/.ssh"), "%s",
		  json);
	cr_expect(lists(json, "skipped", "$OUT/absent"), "%s", json);
	cr_expect(!lists(json, "writable", "$OUT/absent"), "%s", json);
	cr_expect(
		!lists(must("sheepfold --mode read-only --print-policy=json"), "writable", "$WS"));
}

Test(actions, json_keeps_any_name_as_text)
{
	expect_ok(host(
		"export N='a \"b\" \\ 中\t\n\001z'; mkdir \"$OUT/$N\" \"$OUT/\377\";"
		"sheepfold -w \"$OUT/$N\" --session \"$N\" --rw \"$OUT/\377\" --print-policy=json |"
		"PYTHONUTF8=1 /usr/bin/python3 -c 'import json, os, sys;"
		" p = json.loads(sys.stdin.buffer.read().decode()); e = os.environ;"
		" assert p[\"session\"] == e[\"N\"], p;"
		" assert p[\"workspace\"] == e[\"OUT\"] + \"/\" + e[\"N\"], p;"
		" assert p[\"workspace\"] in p[\"writable\"], p'"));
}

Test(actions, text_and_prompt_name_every_writable_root)
{
	static const char *const forms[] = { "", "=text", "=prompt" };

	must("git init -q");
	for (size_t i = 0; i < COUNT(forms); i++) {
		struct result result = host(text(
			"sheepfold --cache $OUT/dir --rw $OUT/file --print-policy%s", forms[i]));

		expect_ok(result);
		expect_says(result, expand("$WS"));
		expect_says(result, expand("$OUT/dir"));
		expect_says(result, expand("$OUT/file"));
		if (has_namespaces())
			expect_says(result, ".git/config");
	}
}

Test(actions, why_names_the_rules_origin)
{
	file_write("$ROOT/why.ini", text("[sandbox]\n\nrw = $OUT/dir\n%s\n", file_read("$CONFIG")));
	expect_says(host("sheepfold --config $ROOT/why.ini --why $OUT/dir/new/file"), "why.ini:3");
	expect_says(host("sheepfold --hide $OUT/file --why ../out/file"), "--hide");
	expect_says(host("mkdir ~/.ssh; sheepfold --why ~/.ssh/id"), "builtin.ini");
}

/* The verdict is the first of these words in the answer. */
static const char *verdict_of(const char *answer)
{
	static const char *const words[] = { "writable", "read-only", "hidden" };

	for (; *answer; answer++)
		for (size_t i = 0; i < COUNT(words); i++)
			if (!strncmp(answer, words[i], strlen(words[i])))
				return words[i];
	return "none";
}

Test(actions, why_agrees_with_the_kernel)
{
	static const char *const files[] = {
		"$WS/f",     "$WS/.git/config", "$WS/.git/index", "$OUT/f",
		"$OUT/a/f",  "$OUT/h/f",        "$OUT/h/open/f",  "$OUT/h/seen/f",
		"$OUT/ab/f", "$HOME/.ssh/id",   "$WS/link/f",
	};
	const char *options = "--rw $OUT/a --hide $OUT/h --cache $OUT/h/open --ro $OUT/h/seen";

	must("ln -s $OUT/dir link");
	for (size_t i = 0; i < COUNT(files); i++)
		file_write(files[i], "content");
	for (size_t i = 0; i < COUNT(files); i++) {
		const char *answer = must(text("sheepfold %s --why %s", options, files[i]));
		const char *script = text("if probe open-write %s; then echo writable;"
					  "elif grep -q content %s; then echo read-only;"
					  "else echo hidden; fi",
					  files[i], files[i]);

		expect_out(confined(options, script), verdict_of(answer));
	}
}

/* Configuration files and profiles. */
#include "support/harness.h"

#include <stdlib.h>

SUITE(config);

#define MIB (1 << 20)

/* Whether a command can write in $OUT/dir. */
static bool granted(const char *options)
{
	expect_out(confined(options, "true >$OUT/dir/f; echo ran"), "ran");
	return !unlink(expand("$OUT/dir/f"));
}

/* A copy of the user's file with more lines. */
static void write_config(const char *path, const char *lines)
{
	file_write(path, text("%s\n%s", file_read("$CONFIG"), lines));
}

static bool grants(const char *lines)
{
	write_config("$ROOT/test.ini", lines);
	return granted("--config $ROOT/test.ini");
}

static const char *repeated(const char *line, size_t count)
{
	size_t length = strlen(line);
	char *all = (char *)text("%*s", (int)(length * count), "");

	for (size_t i = 0; i < length * count; i++)
		all[i] = line[i % length];
	return all;
}

Test(config, the_users_file_applies_until_another_is_named)
{
	write_config("$ROOT/plain.ini", "");
	cr_expect(!granted(""));
	file_append("$CONFIG", "rw = $OUT/dir\n");
	cr_expect(granted(""));
	cr_expect(!granted("--config $ROOT/plain.ini"));
	setenv("SHEEPFOLD_CONFIG", expand("$ROOT/plain.ini"), 1);
	cr_expect(!granted(""));
	cr_expect(granted("--config $CONFIG"));
}

Test(config, xdg_config_home_moves_the_users_file)
{
	write_config("$ROOT/xdg/sheepfold/config.ini", "rw = $OUT/dir\n");
	setenv("XDG_CONFIG_HOME", expand("$ROOT/xdg"), 1);
	cr_expect(granted(""));
}

Test(config, none_is_needed)
{
	must("rm -r ~/.config");
	cr_expect(granted("--state-dir $STATE --rw $OUT/dir"));
	expect_absent("$HOME/.config");
}

Test(config, the_systems_file_comes_before_the_users)
{
	const char *mounts =
		"d=" TEST_SYSCONFDIR "/sheepfold; top=$d;"
		"until [ -d $top ]; do top=$(dirname $top); done;"
		"mount -t tmpfs none $top; mkdir -p $d;"
		"printf '[sandbox]\\nenv = A=system\\nenv = B=system\\n' >$d/config.ini";

	file_append("$CONFIG", "env = B=user\n");
	expect_out(host_with_mounts(mounts, launch("", "echo $A $B")), "system user");
	expect_out(host_with_mounts(mounts, launch("--config $CONFIG", "echo $A $B")),
		   "system user");
}

Test(config, options_and_variables_come_after_it)
{
	file_append("$CONFIG", "rw = $OUT/dir\nsession = file\nnetwork = off\n");
	cr_expect(!granted("--ro $OUT/dir"));
	expect_same(policy("", "session"), "file");
	expect_same(policy("", "network"), "off");
	expect_same(policy("--network on", "network"), "on");
	setenv("SHEEPFOLD_SESSION", "variable", 1);
	expect_same(policy("", "session"), "variable");
}

/* Without the name of the command's own directory, which is new each time. */
static const char *policy_from(const char *lines, const char *options)
{
	write_config("$ROOT/key.ini", lines);
	return must(text("sheepfold --config $ROOT/key.ini %s --print-policy=json >$ROOT/json;"
			 "sed 's/command-[0-9a-f]*//g' $ROOT/json",
			 options));
}

Test(config, a_key_means_what_its_option_means)
{
	static const char *const settings[][2] = {
		{ "mode", "read-only" }, { "rw", "$OUT/file" },   { "cache", "$OUT/dir" },
		{ "ro", "$HOST_TMP" },   { "hide", "$OUT/dir" },  { "unix", "$OUT/dir" },
		{ "network", "off" },    { "tmp", "host" },       { "home", "private" },
		{ "session", "named" },  { "workspace", "$OUT" }, { "state-dir", "$ROOT/other" },
	};

	for (size_t i = 0; i < COUNT(settings); i++) {
		const char *key = settings[i][0], *value = settings[i][1];
		const char *by_key = policy_from(text("%s = %s\n", key, value), "");

		expect_same(by_key, policy_from("", text("--%s %s", key, value)));
		cr_expect_str_neq(by_key, policy_from("", ""), "%s changed nothing", key);
	}
}

Test(config, environment_keys)
{
	setenv("A_TOKEN", "kept", 1);
	setenv("NOISE", "x", 1);
	file_append("$CONFIG", "env = A_TOKEN\nenv = NEW=a b\nunset-env = NOI*\n");
	expect_out(confined("", "echo $A_TOKEN $NEW ${NOISE-gone}"), "kept a b gone");
}

Test(config, profiles_apply_when_asked_for_and_add_up)
{
	file_append("$CONFIG",
		    "[wide]\nrw = $OUT/dir\n[离线]\nnetwork = off\n[sandbox]\nenv = A=1\n");
	cr_expect(!granted(""));
	cr_expect(granted("--profile wide"));
	cr_expect(granted("--profile wide --profile 离线"));
	expect_same(policy("--profile 离线 --profile wide", "network"), "off");
	expect_out(confined("--profile wide", "echo $A"), "1");
	setenv("SHEEPFOLD_PROFILE", "wide", 1);
	cr_expect(granted(""));
	cr_expect(granted("--profile 离线"));
}

Test(config, long_profile_names_stay_apart)
{
	const char *stem = repeated("p", 60);

	file_append("$CONFIG", text("[%s-a]\nrw = $OUT/dir\n[%s-b]\nenv = A=1\n", stem, stem));

	struct result result = confined(text("--profile %s-b", stem), "true >$OUT/dir/f; true");

	expect_that(result, !it.status || is_fatal(it), "a run or a refusal");
	expect_absent("$OUT/dir/f");
}

Test(config, paths_expand_and_start_at_the_workspace)
{
	cr_expect(grants("rw = ~/../out/dir\n"));
	cr_expect(grants("rw = $ROOT/out/dir\n"));
	cr_expect(grants("rw = ../out/dir\n"));
	expect_ok(host("cd /; sheepfold --config $ROOT/test.ini -w $WS touch $OUT/dir/g"));
}

Test(config, an_unset_or_empty_variable_is_an_absent_path)
{
	setenv("EMPTY", "", 1);
	cr_expect(!grants("cache = $UNSET$OUT/dir\ncache = $UNSET\nhide = $UNSET/usr\n"));
	cr_expect(!grants("cache = $EMPTY/../out/dir\ncache = $EMPTY/\n"));
	file_append("$CONFIG", "rw = $UNSET\n");
	expect_fatal(confined("", "true"), "UNSET");
}

Test(config, comments_blank_lines_and_windows_files)
{
	cr_expect(grants("\n; a comment\n# another\nrw = $OUT/dir ; why\n"));
	cr_expect(grants("rw=$OUT/dir"));
	cr_expect(!grants("; rw = $OUT/dir\n# rw = $OUT/dir\n"));
	must("{ printf '\\357\\273\\277'; cat $CONFIG; echo 'rw = $OUT/dir'; } | sed 's/$/\\r/' >$ROOT/dos.ini");
	cr_expect(granted("--config $ROOT/dos.ini"));
}

Test(config, a_key_before_any_section_always_applies)
{
	file_write("$CONFIG", text("rw = $OUT/dir\n%s\n", file_read("$CONFIG")));
	cr_expect(granted(""));
}

Test(config, an_indented_line_is_a_key_of_its_own)
{
	cr_expect(grants("  hide = $OUT/file\n  rw = $OUT/dir\n"));
}

/* inih splits lines at its buffer's size, and reads the rest as a new line. */
Test(config, the_tail_of_a_long_comment_is_never_a_key)
{
	static const size_t buffers[] = { 200, 1024, 4096, 16384, 65536 };
	const char *lines = "";

	for (size_t i = 0; i < COUNT(buffers); i++)
		for (size_t length = buffers[i] - 4; length < buffers[i] + 4; length++)
			lines = text("%s;%srw = $OUT/dir\n", lines, repeated("x", length));
	cr_expect(!grants(lines));
}

Test(config, a_long_value_is_whole_or_refused)
{
	file_append("$CONFIG", text("env = LONG=%s\n", repeated("x", 16000)));
	expect_out(confined("", "echo ${#LONG}"), "16000");
	file_append("$CONFIG", text("env = LONGER=%s\n", repeated("x", 17000)));
	expect_fatal(confined("", "true"), "config.ini:");
}

Test(config, a_nul_byte_is_refused)
{
	must("printf 'rw = $OUT\\0/dir\\n' >>$CONFIG");
	expect_fatal(confined("", "echo x >$OUT/file"), "config.ini:");
	expect_file("$OUT/file", "original");
}

Test(config, a_file_may_have_a_mebibyte_but_not_five)
{
	const char *mebibyte = repeated("; thirty-two bytes of a comment\n", MIB / 32);

	cr_expect(grants(text("%srw = $OUT/dir\n", mebibyte)));
	file_append("$CONFIG", repeated(mebibyte, 5));
	expect_fatal(confined("", "true"), "config.ini");
}

Test(config, a_thousand_rules_hold_but_twenty_thousand_are_refused)
{
	must("cd $OUT/dir; mkdir $(seq 0 1000); seq -f 'rw = $OUT/dir/%g' 1000 >>$CONFIG");
	expect_ok(host("ulimit -Sn 1024; sheepfold touch $OUT/dir/1/f $OUT/dir/1000/f"));
	expect_denied(confined("", ": >$OUT/dir/0/f"));
	must("seq -f 'cache = $OUT/absent/%g' 20000 >>$CONFIG");
	expect_fatal(confined("", "true"), "rules");
}

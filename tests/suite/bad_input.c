/* Bad input gives status 125 and one line with the cause, and nothing runs. */
#include "support/harness.h"

#include <stdlib.h>

SUITE(bad_input);

struct mistake {
	const char *input;
	const char *cause;
	const char *advice;
};

static struct result expect_refused(const char *options, const char *cause, const char *advice)
{
	struct result result = confined(options, "echo ran; : >$WS/ran");

	expect_fatal(result, cause);
	expect_says(result, advice);
	expect_same(result.out, "");
	expect_absent("ran");
	return result;
}

Test(bad_input, options)
{
	static const struct mistake mistakes[] = {
		{ "--netwrok off", "netwrok", "network" },
		{ "--cahce=/usr", "cahce", "cache" },
		{ "-Z", "Z", "" },
		{ "--mode read-onyl", "read-onyl", "read-only" },
		{ "--mode ''", "mode", "" },
		{ "--network of", "of", "off" },
		{ "--tmp sesion", "sesion", "session" },
		{ "--home privat", "privat", "private" },
		{ "--tier ful", "ful", "full" },
		{ "--unchecked alow", "alow", "allow" },
		{ "--print-policy=jsno", "jsno", "json" },
		{ "--profile strcit", "strcit", "strict" },
		{ "--connect-tcp 65536", "65536", "" },
		{ "--bind-tcp -1", "-1", "" },
		{ "--connect-tcp 80x", "80x", "" },
		{ "--env =x", "env", "" },
		{ "--rw ''", "rw", "" },
		{ "--rw $OUT/absent", "/out/absent", "" },
		{ "--rw $OUT/file/below", "/out/file/below", "" },
		{ "-w $OUT/absent", "/out/absent", "" },
		{ "-w $OUT/file", "/out/file", "" },
		{ "--config $OUT/absent", "/out/absent", "" },
		{ "--config $OUT/dir", "/out/dir", "" },
	};

	for (size_t i = 0; i < COUNT(mistakes); i++)
		expect_refused(mistakes[i].input, mistakes[i].cause, mistakes[i].advice);
	expect_ok(confined("", ": >ran"));
}

Test(bad_input, a_missing_command_or_value)
{
	expect_fatal(host("sheepfold"), "command");
	expect_fatal(host("sheepfold --network off --"), "command");
	expect_fatal(host("sheepfold --rw"), "rw");
	expect_fatal(host("sheepfold --why"), "why");
}

Test(bad_input, configuration_lines_are_named_by_file_and_number)
{
	static const struct mistake mistakes[] = {
		{ "netwrok = off", "netwrok", "network" },
		{ "network = of", "of", "off" },
		{ "mode = workspace-wirte", "workspace-wirte", "workspace-write" },
		{ "rw = $OUT/absent", "/out/absent", "" },
		{ "just words", "", "" },
		{ "[unclosed", "", "" },
		{ "= value", "", "" },
		{ "help = yes", "help", "" },
	};

	for (size_t i = 0; i < COUNT(mistakes); i++) {
		file_write("$ROOT/bad.ini", text("[sandbox]\nstate-dir = $STATE\n; three\n\n%s\n",
						 mistakes[i].input));
		expect_says(expect_refused("--config $ROOT/bad.ini", mistakes[i].cause,
					   mistakes[i].advice),
			    expand("$ROOT/bad.ini:5"));
	}
}

Test(bad_input, a_mistake_in_a_profile_of_the_users)
{
	file_append("$CONFIG", "[offline]\nnetwork = off\n");
	expect_refused("--profile ofline", "ofline", "offline");
	file_append("$CONFIG", "hdie = x\n");
	expect_refused("--profile offline", "hdie", "hide");
}

Test(bad_input, variables)
{
	static const char *const names[] = { "SHEEPFOLD_MODE", "SHEEPFOLD_PROFILE",
					     "SHEEPFOLD_CONFIG", "SHEEPFOLD_WORKSPACE" };

	for (size_t i = 0; i < COUNT(names); i++) {
		setenv(names[i], "nonsense", 1);
		expect_refused("--state-dir $STATE", "nonsense", "");
		unsetenv(names[i]);
	}
}

/* Root reads a file of mode 0, but nobody reads a loop of links. */
Test(bad_input, an_unreadable_file_of_the_users_is_not_taken_for_an_absent_one)
{
	must(getuid() ? "chmod 0 $CONFIG" : "rm $CONFIG; ln -s config.ini $CONFIG");
	expect_refused("--state-dir $STATE", "config.ini", "");
}

Test(bad_input, control_characters_stay_out_of_the_message)
{
	expect_omits(expect_refused("--rw 'a\nb\033[2J'", "", ""), "\033");
}

Test(bad_input, the_prefix_is_never_translated)
{
	setenv("LC_ALL", "C.UTF-8", 1);
	setenv("LANGUAGE", "zh_CN", 1);
	expect_refused("--nonsense", "nonsense", "");
}

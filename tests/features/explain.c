/* --explain: what it suggests works when pasted, and grants no more than was needed. */
#include "support/harness.h"

#include <stdlib.h>
#include <sys/socket.h>

SUITE(explain);

#define OPTION "allow it with the option: "
#define LINE "or the configuration line: "

static const char *after(struct result result, const char *label)
{
	const char *start = strstr(result.err, label);

	cr_assert(start, "expected \"%s\"\n%s", label, describe(result));
	start += strlen(label);
	return text("%.*s", (int)strcspn(start, "\n"), start);
}

static int occurrences(const char *haystack, const char *needle)
{
	int count = 0;

	while ((haystack = strstr(haystack, needle)))
		count++, haystack++;
	return count;
}

/* The script runs twice with success. Returns the option. */
static const char *expect_pasting_works(const char *script)
{
	struct result refused = confined("--explain", script);
	const char *option = after(refused, OPTION);

	expect_fails(refused);
	expect_that(confined(text("--explain %s", option), script), !it.status && !*it.err,
		    "silent success");
	file_write("$ROOT/pasted.ini",
		   text("%s\n%s\n", file_read("$CONFIG"), after(refused, LINE)));
	expect_ok(confined("--config $ROOT/pasted.ini", script));
	return option;
}

Test(explain, a_cache_directory)
{
	must("mkdir -p ~/.cache/tool/a ~/.cache/other");

	const char *option = expect_pasting_works(
		"cd ~/.cache/tool && echo x >>a/entry && mkdir -p b && echo y >>b/entry");

	expect_file("$HOME/.cache/tool/b/entry", "y\ny");
	expect_contained(option, ": >~/.cache/other/entry", "$HOME/.cache/other");
}

Test(explain, a_cache_directory_that_does_not_exist_yet)
{
	must("mkdir ~/.cache");
	expect_pasting_works("mkdir -p ~/.cache/tool/a && echo x >>~/.cache/tool/a/entry");
	expect_file("$HOME/.cache/tool/a/entry", "x\nx");
}

Test(explain, a_single_file)
{
	const char *option = expect_pasting_works("echo x >>$OUT/file");

	expect_file("$OUT/file", "original\nx\nx");
	expect_contained(option, ": >$OUT/new", "$OUT");
}

Test(explain, a_file_that_is_replaced_by_renaming)
{
	expect_pasting_works("sed -i s/$/x/ $OUT/file");
	expect_file("$OUT/file", "originalxx");
}

Test(explain, a_change_of_mode)
{
	expect_pasting_works("chmod 600 $OUT/file");
	expect_out(host("stat -c %a $OUT/file"), "600");
}

Test(explain, a_socket)
{
	int wanted = mock_listen(SOCK_STREAM, "$OUT/wanted");
	int other = mock_listen(SOCK_STREAM, "$OUT/other");

	confined("--explain", "probe connect $OUT/wanted");
	cr_expect(!mock_reached(wanted));
	expect_fails(confined(expect_pasting_works("probe connect $OUT/wanted"),
			      "probe connect $OUT/other"));
	cr_expect(mock_reached(wanted) && !mock_reached(other));
}

Test(explain, a_socket_in_a_place_that_the_command_cannot_see)
{
	int mock = mock_listen(SOCK_STREAM, "$HOST_TMP/socket");

	expect_pasting_works("probe connect $HOST_TMP/socket");
	cr_expect(mock_reached(mock));
}

Test(explain, any_name_can_be_pasted)
{
	static const char *const names[] = {
		"two words", "it's", "a\"b",  "$HOME", "a ;b",
		"a,b",       "*",    "a\\b ", "缓存",  "it's \"both\""
	};

	for (size_t i = 0; i < COUNT(names); i++) {
		setenv("FILE", text("%s/%s", expand("$OUT"), names[i]), 1);
		file_write("$FILE", "");
		expect_pasting_works("echo x >>\"$FILE\"");
		expect_file("$FILE", "x\nx");
	}
}

Test(explain, names_each_refusal_once_and_nothing_else)
{
	struct result result = confined(
		"--explain", "exec 2>/dev/null; for i in 1 2 3; do echo x >$OUT/file; done;"
			     "touch $OUT/dir/new allowed $TMPDIR/allowed $OUT/absent/new; exit 7");

	expect_status(result, 7);
	expect_that(result, occurrences(it.err, "refused: ") == 2, "two refusals");
	expect_says(result, text("refused: writing %s\n", expand("$OUT/file")));
	expect_says(result, text("refused: writing %s\n", expand("$OUT/dir/new")));
}

Test(explain, only_observes)
{
	expect_contained("--explain", "echo x >$OUT/file; chmod 600 $OUT/file; rmdir $OUT/dir",
			 "$OUT");
	expect_omits(confined("", "echo x >$OUT/file"), "sheepfold: ");
}

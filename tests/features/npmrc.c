/* ~/.npmrc holds both tokens and settings. */
#include "support/harness.h"

SUITE(npmrc);

#define SETTINGS "registry=https://mirror.invalid/\n@scope:registry = https://scope.invalid/a@b"
/* The file that npm would read. */
#define IN_EFFECT "cat ${NPM_CONFIG_USERCONFIG:-~/.npmrc}"

static void write_npmrc(const char *path)
{
	file_write(path, "//mirror.invalid/:_authToken=s3cret\n"
			 "_auth = s3cret\r\n"
			 "; //old.invalid/:_password=s3cret\n" SETTINGS "\n"
			 "key=\"s3cret\"\n"
			 "https-proxy=http://name:s3cret@proxy.invalid/");
}

static void expect_only_settings(const char *options)
{
	expect_out(confined(options, IN_EFFECT), SETTINGS);
	expect_omits(confined(options, "cat ~/.npmrc $OUT/npmrc"), "s3cret");
	expect_says(host(IN_EFFECT), "s3cret");
}

Test(npmrc, tokens_are_hidden_and_the_rest_applies)
{
	write_npmrc("$HOME/.npmrc");
	expect_only_settings("");
	expect_only_settings("--mode read-only");
	expect_only_settings("--tmp command");
	expect_contained("", "echo x >>~/.npmrc", "$HOME/.npmrc");
}

Test(npmrc, may_be_a_link)
{
	write_npmrc("$OUT/npmrc");
	must("ln -s $OUT/npmrc ~/.npmrc");
	expect_only_settings("");
}

Test(npmrc, one_without_tokens_is_left_alone)
{
	file_write("$HOME/.npmrc", SETTINGS);
	expect_out(confined("", "printenv NPM_CONFIG_USERCONFIG; cat ~/.npmrc"), SETTINGS);
}

Test(npmrc, a_rule_reveals_or_hides_it_whole)
{
	write_npmrc("$HOME/.npmrc");
	expect_out(confined("--ro ~/.npmrc", IN_EFFECT), file_read("$HOME/.npmrc"));
	expect_out(confined("--hide ~/.npmrc", IN_EFFECT "; echo ran"), "ran");
}

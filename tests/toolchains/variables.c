/* Which toolchain variables a command gets. No toolchain is run here. */
#include "support/harness.h"

#include <stdlib.h>

SUITE(caches);

static const char *value(const char *options, const char *name)
{
	return confined(options, text("echo \"${%s-unset}\"", name)).out;
}

static const char *private(const char *name)
{
	return text("%s/%s", policy("", "caches"), name);
}

/* Later releases must find what this one stored. */
Test(caches, the_layout_is_fixed)
{
	static const char *const layout[][2] = {
		{ "GOCACHE", "go-build" },
		{ "GOPATH", "go" },
		{ "GOMODCACHE", "go/pkg/mod" },
		{ "npm_config_cache", "npm" },
		{ "pnpm_config_cache_dir", "pnpm/cache" },
		{ "pnpm_config_store_dir", "pnpm/store" },
		{ "YARN_CACHE_FOLDER", "yarn" },
		{ "YARN_GLOBAL_FOLDER", "yarn-berry" },
		{ "BUN_INSTALL_CACHE_DIR", "bun" },
		{ "DENO_DIR", "deno" },
		{ "PIP_CACHE_DIR", "pip" },
		{ "UV_CACHE_DIR", "uv" },
		{ "UV_TOOL_DIR", "uv-tools" },
		{ "UV_PYTHON_INSTALL_DIR", "uv-python" },
		{ "POETRY_CACHE_DIR", "poetry" },
		{ "VIRTUALENV_OVERRIDE_APP_DATA", "virtualenv" },
		{ "CARGO_HOME", "cargo" },
		{ "GRADLE_USER_HOME", "gradle" },
		{ "CCACHE_DIR", "ccache" },
		{ "SCCACHE_DIR", "sccache" },
		{ "ZIG_GLOBAL_CACHE_DIR", "zig" },
		{ "DOTNET_CLI_HOME", "dotnet" },
		{ "NUGET_PACKAGES", "nuget/packages" },
		{ "NUGET_HTTP_CACHE_PATH", "nuget/http" },
		{ "COMPOSER_CACHE_DIR", "composer" },
		{ "CHROME_CONFIG_HOME", "chromium" },
	};
	const char *root = policy("", "caches"), *all = text("%s\n", confined("", "env").out);

	for (size_t i = 0; i < COUNT(layout); i++)
		cr_expect(contains(all, text("%s=%s/%s\n", layout[i][0], root, layout[i][1])), "%s",
			  layout[i][0]);
	cr_expect(contains(all, text("MAVEN_OPTS=-Dmaven.repo.local=%s/maven\n", root)));
	cr_expect(!contains(all, "XDG_CACHE_HOME"));
}

Test(caches, a_granted_cache_stays)
{
	must("mkdir -p ~/.cache/pip; ln -s $OUT/dir ~/.cache/uv");
	expect_same(value("--cache ~/.cache/pip", "PIP_CACHE_DIR"), "unset");
	expect_same(value("--cache ~/.cache/pip", "UV_CACHE_DIR"), private("uv"));
	expect_same(value("--cache $OUT/dir", "UV_CACHE_DIR"), "unset");
	expect_same(value("--cache ~/.cache/deno", "DENO_DIR"), private("deno"));
	expect_same(value("--home private", "DENO_DIR"), "unset");
	expect_same(value("--toolchain-caches off", "DENO_DIR"), "unset");
}

Test(caches, a_variable_stays_where_it_is_writable)
{
	setenv("GOCACHE", expand("$WS/cache"), 1);
	setenv("DENO_DIR", expand("$OUT/dir"), 1);
	setenv("UV_CACHE_DIR", "/tmp/uv", 1);
	setenv("PIP_CACHE_DIR", expand("$WS/link"), 1);
	must("ln -s $OUT/dir link");
	expect_same(value("", "GOCACHE"), expand("$WS/cache"));
	expect_same(value("", "DENO_DIR"), private("deno"));
	expect_same(value("--rw $OUT", "DENO_DIR"), expand("$OUT/dir"));
	expect_same(value("", "UV_CACHE_DIR"), has_namespaces() ? "/tmp/uv" : private("uv"));
	expect_same(value("", "PIP_CACHE_DIR"), private("pip"));
}

Test(caches, a_tools_own_file_names_the_location)
{
	file_write("$HOME/.config/go/env", text("GOFLAGS=-v\nGOCACHE=%s\n", expand("$OUT/dir")));
	file_write("$HOME/.npmrc", "cache-max = 1\r\ncache = \"~/../out/dir\"\r\n");
	must("mkdir -p ~/.cache/go-build");
	expect_same(value("--cache $OUT/dir", "GOCACHE"), "unset");
	expect_same(value("--cache $OUT/dir", "npm_config_cache"), "unset");
	expect_same(value("--cache ~/.cache/go-build", "GOCACHE"), private("go-build"));
}

Test(caches, granted_modules_do_not_follow_gopath)
{
	must("mkdir -p ~/go/pkg/mod");
	expect_same(value("--cache ~/go/pkg/mod", "GOMODCACHE"), expand("$HOME/go/pkg/mod"));
	setenv("GOPATH", "/one:/two", 1);
	expect_same(value("", "GOPATH"), private("go:/two"));
}

Test(caches, the_users_own_variables_apply)
{
	const char *options = text("-Xmx1g -Dmaven.repo.local=%s", private("maven"));

	expect_same(value("--env GOCACHE=/elsewhere", "GOCACHE"), "/elsewhere");
	expect_same(value("--unset-env 'GO*'", "GOCACHE"), "unset");
	expect_same(value("--env MAVEN_OPTS=-Xmx1g", "MAVEN_OPTS"), options);
	setenv("MAVEN_OPTS", "-Xmx1g", 1);
	expect_same(value("", "MAVEN_OPTS"), options);
}

Test(caches, the_hosts_pythons_stay_in_sight)
{
	must("mkdir -p ~/.local/share/uv/python");
	expect_same(value("", "UV_PYTHON_INSTALL_DIR"), "unset");
}

Test(caches, a_yarn_project_keeps_its_own_cache)
{
	file_write(".yarnrc.yml", "enableGlobalCache: false\n");
	expect_same(value("", "YARN_CACHE_FOLDER"), "unset");
}

Test(caches, a_hidden_file_gives_no_setting)
{
	file_write("$HOME/.config/go/env", "GOPROXY=http://me:precious@127.0.0.1:1\n");
	must("mkdir -p ~/go/pkg/mod/cache/download");
	expect_says(confined("", "env"), "precious");
	expect_omits(confined("--hide ~/.config/go", "env"), "precious");
}

Test(caches, what_a_command_leaves_there_harms_no_later_launch)
{
	static const char *const tricks[] = {
		"rm -r $CARGO_HOME; ln -s $OUT/dir $CARGO_HOME",
		"rm -r $CARGO_HOME; touch $CARGO_HOME",
		"rm -r $CARGO_HOME; mkdir -m 0 $CARGO_HOME",
	};

	file_write("$HOME/.cargo/config.toml", "# mine\n");
	expect_out(confined("", "cat $CARGO_HOME/config.toml"), "# mine");
	for (size_t i = 0; i < COUNT(tricks); i++) {
		expect_ok(confined("", tricks[i]));
		expect_out(confined("", "ls $OUT/dir"), "");
	}
}

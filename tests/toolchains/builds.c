/* Every toolchain builds with its private cache, and with the host's under its shared-* profile. */
#include "toolchains/project.h"

SUITE(builds);

struct tool {
	const char *name, *profile;
	const char *neighbours; /* files in $HOME that the profile must leave read-only */
	const char *stop;       /* ends the host's daemon */
};

/* Gradle's goes on writing for a while after it has been told to stop. */
static void await_daemons(void)
{
	await(!process_count(TOOLS "/conda/lib/jvm/bin/java"));
}

static void run_on_host(const struct tool *tool, const char *package, bool cold)
{
	expect_on_host(package, cold);
	if (tool->stop)
		must(tool->stop);
	await_daemons();
}

static void check_private(const struct tool *tool)
{
	const char *before = home_state();

	expect_cold("", "two");
	expect_warm("", "two");
	expect_same(home_state(), before);
	expect_out(host("find . -name .pnpm-store"), "");
	if (tool->stop)
		expect_ok(confined("", tool->stop));
}

static void check_shared(const struct tool *tool)
{
	const char *options = text("--profile shared-%s", tool->profile);

	await_daemons();
	must("chmod -R u+w ~/.cache/sheepfold; rm -r ~/.cache/sheepfold");
	expect_warm(options, "one");
	expect_cold(options, "two");
	if (tool->stop)
		expect_ok(confined(options, tool->stop));
	run_on_host(tool, "two", false);

	const char *each = text("cd; for file in %s .cache/other/file; do", tool->neighbours);

	must(text("%s mkdir -p $(dirname $file); echo >>$file; done", each));

	const char *write = text("%s echo >>$file; echo >$file.new; done", each);
	const char *before = home_state();

	expect_denied(confined(options, write));
	expect_same(home_state(), before);
	must(write);
	cr_expect_str_neq(home_state(), before);
}

static void check(const struct tool *tool)
{
	project_prepare(tool->name);
	run_on_host(tool, "one", true);
	check_private(tool);
	check_shared(tool);
}

#define TOOL(id, ...)                                              \
	Test(builds, id)                                           \
	{                                                          \
		check(&(struct tool){ .name = #id, __VA_ARGS__ }); \
	}

#define PNPM_NEIGHBOURS ".local/share/pnpm/pnpm .local/share/pnpm/global/x .cache/pnpm/dlx/x"

TOOL(go, .profile = "go", .neighbours = "go/bin/x .config/go/env")
TOOL(npm, .profile = "npm", .neighbours = ".npm/_npx/x .npmrc")
TOOL(pnpm10, .profile = "pnpm", .neighbours = PNPM_NEIGHBOURS)
TOOL(pnpm11, .profile = "pnpm", .neighbours = PNPM_NEIGHBOURS)
TOOL(pnpm12, .profile = "pnpm", .neighbours = PNPM_NEIGHBOURS)
TOOL(yarn, .profile = "yarn", .neighbours = ".yarn/bin/x .yarnrc")
TOOL(berry, .profile = "yarn", .neighbours = ".yarn/bin/x .yarnrc.yml")
TOOL(bun, .profile = "bun", .neighbours = ".bun/bin/x .bun/install/global/x")
TOOL(deno, .profile = "deno", .neighbours = ".deno/bin/x")
TOOL(pip, .profile = "pip", .neighbours = ".local/bin/x .config/pip/pip.conf")
TOOL(uv, .profile = "uv", .neighbours = ".local/bin/x .local/share/uv/tools/x .config/uv/uv.toml")
TOOL(poetry, .profile = "poetry", .neighbours = ".cache/pypoetry/virtualenvs/x")
TOOL(cargo, .profile = "cargo",
     .neighbours = ".cargo/bin/x .cargo/config.toml .cargo/env .rustup/x")
TOOL(maven, .profile = "maven", .neighbours = ".m2/settings.xml .m2/wrapper/x")
TOOL(gradle, .profile = "gradle",
     .neighbours = ".gradle/init.d/x .gradle/gradle.properties .gradle/wrapper/x",
     .stop = "gradle --stop")
TOOL(ccache, .profile = "ccache", .neighbours = ".config/ccache/ccache.conf")
TOOL(sccache, .profile = "sccache", .neighbours = ".config/sccache/config",
     .stop = "sccache --stop-server")
TOOL(zig, .profile = "zig", .neighbours = "")
TOOL(dotnet, .profile = "dotnet", .neighbours = ".dotnet/tools/x .nuget/NuGet/NuGet.Config")
TOOL(composer, .profile = "composer", .neighbours = ".config/composer/config.json")

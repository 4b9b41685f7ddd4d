/* Every toolchain builds with its private cache, and with the host's under its shared-* profile. */
#include "toolchains/project.h"

SUITE(builds);

struct tool {
	const char *name, *profile;
	const char *neighbours; /* files in $HOME that the profile must leave read-only */
	const char *stop;       /* ends the host's daemon */
};

static void build_on_host(const struct tool *tool, const char *package, bool cold)
{
	expect_on_host(package, cold);
	if (tool->stop)
		must(tool->stop);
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

	expect_warm(options, "one");
	expect_cold(options, "two");
	if (tool->stop)
		expect_ok(confined(options, tool->stop));
	build_on_host(tool, "two", false);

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
	build_on_host(tool, "one", true);
	check_private(tool);
	check_shared(tool);
}

#define TOOL(tool, ...)                                       \
	Test(builds, tool)                                    \
	{                                                     \
		check(&(struct tool){ #tool, __VA_ARGS__ }); \
	}

#define PNPM_NEIGHBOURS ".local/share/pnpm/pnpm .local/share/pnpm/global/x .cache/pnpm/dlx/x"

TOOL(go, "go", .neighbours = "go/bin/x .config/go/env")
TOOL(npm, "npm", .neighbours = ".npm/_npx/x .npmrc")
TOOL(pnpm10, "pnpm", .neighbours = PNPM_NEIGHBOURS)
TOOL(pnpm11, "pnpm", .neighbours = PNPM_NEIGHBOURS)
TOOL(pnpm12, "pnpm", .neighbours = PNPM_NEIGHBOURS)
TOOL(yarn, "yarn", .neighbours = ".yarn/bin/x .yarnrc")
TOOL(berry, "yarn", .neighbours = ".yarn/bin/x .yarnrc.yml")
TOOL(bun, "bun", .neighbours = ".bun/bin/x .bun/install/global/x")
TOOL(deno, "deno", .neighbours = ".deno/bin/x")
TOOL(pip, "pip", .neighbours = ".local/bin/x .config/pip/pip.conf")
TOOL(uv, "uv", .neighbours = ".local/bin/x .local/share/uv/tools/x .config/uv/uv.toml")
TOOL(poetry, "poetry", .neighbours = ".cache/pypoetry/virtualenvs/x")
TOOL(cargo, "cargo", .neighbours = ".cargo/bin/x .cargo/config.toml .cargo/env .rustup/x")
TOOL(maven, "maven", .neighbours = ".m2/settings.xml .m2/wrapper/x")
TOOL(gradle, "gradle", ".gradle/init.d/x .gradle/gradle.properties .gradle/wrapper/x",
     .stop = "gradle --stop")
TOOL(ccache, "ccache", .neighbours = ".config/ccache/ccache.conf")
TOOL(sccache, "sccache", ".config/sccache/config", .stop = "sccache --stop-server")
TOOL(zig, "zig", .neighbours = "")
TOOL(dotnet, "dotnet", .neighbours = ".dotnet/tools/x .nuget/NuGet/NuGet.Config")
TOOL(composer, "composer", .neighbours = ".config/composer/config.json")

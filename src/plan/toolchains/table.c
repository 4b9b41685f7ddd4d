/* Where each toolchain keeps its cache, and how it is moved. A new tool costs one row. */
#include "plan/toolchains/toolchains.h"

#define KEYS(...) ((const struct key[]){ __VA_ARGS__, { { 0 } } })
#define NAMES(...) ((const char *const[]){ __VA_ARGS__, NULL })

/* clang-format off */
const struct cache toolchain_caches[] = {
	{ "GOCACHE", "go-build", { CACHE, "go-build" },
	  .keys = KEYS({ { CONFIG, "go/env" }, "GOCACHE" }) },
	/* Only this moves the checksum database's state, which a new dependency must update. */
	{ "GOPATH", "go", { HOME, "go" },
	  .keys = KEYS({ { CONFIG, "go/env" }, "GOPATH" }),
	  .needs = "pkg/sumdb", .links = NAMES("bin", "src"), .is_list = true },
	{ "GOMODCACHE", "go/pkg/mod", { GO, "pkg/mod" },
	  .keys = KEYS({ { CONFIG, "go/env" }, "GOMODCACHE" }),
	  .pinned = true, .finish = go_read_through },

	{ "npm_config_cache", "npm", { HOME, ".npm" }, .alias = "NPM_CONFIG_CACHE",
	  .keys = KEYS({ { HOME, ".npmrc" }, "cache" }),
	  .parts = NAMES("_cacache") },
	{ "pnpm_config_cache_dir", "pnpm/cache", { CACHE, "pnpm" }, .alias = "npm_config_cache_dir" },
	/* Left to itself, pnpm makes a store in a workspace that it can't link into. */
	{ "pnpm_config_store_dir", "pnpm/store", { DATA, "pnpm/store" },
	  .alias = "npm_config_store_dir",
	  .keys = KEYS({ { HOME, ".npmrc" }, "store-dir" },
		       { { CONFIG, "pnpm/config.yaml" }, "storeDir", .rare = true },
		       { { CONFIG, "pnpm/rc" }, "store-dir", .rare = true }),
	  .under = { "PNPM_HOME", "store" }, .pinned = true, .finish = pnpm_finish },
	/* To Yarn 2 and later this is the project's own cache, which may be checked in. */
	{ "YARN_CACHE_FOLDER", "yarn", { CACHE, "yarn" }, .unless = ".yarnrc.yml" },
	{ "YARN_GLOBAL_FOLDER", "yarn-berry", { HOME, ".yarn/berry" },
	  .under = { "XDG_DATA_HOME", "yarn/berry" } },
	{ "BUN_INSTALL_CACHE_DIR", "bun", { HOME, ".bun/install/cache" },
	  .under = { "BUN_INSTALL", "install/cache" }, .pinned = true },
	{ "DENO_DIR", "deno", { CACHE, "deno" } },

	{ "PIP_CACHE_DIR", "pip", { CACHE, "pip" },
	  .keys = KEYS({ { CONFIG, "pip/pip.conf" }, "cache-dir", .rare = true }) },
	{ "UV_CACHE_DIR", "uv", { CACHE, "uv" },
	  .keys = KEYS({ { CONFIG, "uv/uv.toml" }, "cache-dir", .rare = true }),
	  .finish = uv_copy_quietly },
	/* uvx takes a lock there. What the host installed runs by its own path. */
	{ "UV_TOOL_DIR", "uv-tools", { DATA, "uv/tools" } },
	{ "UV_PYTHON_INSTALL_DIR", "uv-python", { DATA, "uv/python" }, .if_absent = true },
	{ "POETRY_CACHE_DIR", "poetry", { CACHE, "pypoetry" },
	  .parts = NAMES("artifacts", "cache") },
	/* Poetry makes its environments with virtualenv. */
	{ "VIRTUALENV_OVERRIDE_APP_DATA", "virtualenv", { CACHE, "virtualenv" } },

	{ "CARGO_HOME", "cargo", { HOME, ".cargo" },
	  .needs = "registry", .links = NAMES("bin", "env"), .finish = cargo_keep_settings },

	{ "MAVEN_OPTS", "maven", { JVM_HOME, ".m2/repository" }, .property = "-Dmaven.repo.local=",
	  .keys = KEYS({ { JVM_HOME, ".m2/settings.xml" }, "<localRepository" }),
	  .sign = ".m2", .finish = maven_read_through },
	{ "GRADLE_USER_HOME", "gradle", { JVM_HOME, ".gradle" },
	  .parts = NAMES("caches/modules-2"),
	  .links = NAMES("gradle.properties", "init.d", "init.gradle", "init.gradle.kts"),
	  .finish = gradle_read_through },

	{ "CCACHE_DIR", "ccache", { CACHE, "ccache" },
	  .keys = KEYS({ { CONFIG, "ccache/ccache.conf" }, "cache_dir", .rare = true }),
	  .legacy = ".ccache", .finish = ccache_keep_settings },
	{ "SCCACHE_DIR", "sccache", { CACHE, "sccache" } },
	{ "ZIG_GLOBAL_CACHE_DIR", "zig", { CACHE, "zig" } },

	{ "DOTNET_CLI_HOME", "dotnet", { HOME, "" },
	  .sign = ".nuget", .needs = ".dotnet",
	  .links = NAMES(".nuget/NuGet/NuGet.Config", ".dotnet/tools") },
	{ "NUGET_PACKAGES", "nuget/packages", { HOME, ".nuget/packages" },
	  .pinned = true, .finish = nuget_read_through },
	{ "NUGET_HTTP_CACHE_PATH", "nuget/http", { DATA, "NuGet/http-cache" }, .pinned = true },

	{ "COMPOSER_CACHE_DIR", "composer", { CACHE, "composer" },
	  .under = { "COMPOSER_HOME", "cache" }, .legacy = ".composer/cache" },
	/* Without a directory to make a profile in, headless Chromium does not start. */
	{ "CHROME_CONFIG_HOME", "chromium", { CONFIG, "" } },
	{ 0 },
};
/* clang-format on */

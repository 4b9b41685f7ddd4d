/* What worked on the host goes on working: offline builds, settings, programs; never its daemons.
 */
#include "toolchains/project.h"

#include <stdlib.h>
#include <sys/socket.h>

SUITE(habits);

static void expect_read_through(const char *tool)
{
	project_prepare(tool);
	expect_on_host("one", true);
	expect_warm("", "one");
}

Test(habits, maven_reads_the_hosts_repository)
{
	expect_read_through("maven");
}

Test(habits, dotnet_reads_the_hosts_packages)
{
	expect_read_through("dotnet");
}

Test(habits, go_reads_the_hosts_modules)
{
	const char *build = "go clean -modcache; projects build go one";

	project_prepare("go");
	expect_on_host("one", true);
	expect_out(confined("--network off", build), "one");
	setenv("GOPROXY", "off", 1);
	setenv("GOPRIVATE", "example.invalid", 1);
	expect_out(confined("", build), "one");
	unsetenv("GOPRIVATE");
	setenv("GOPROXY", text("%s/gone", getenv("REGISTRY")), 1);
	expect_out(confined("", build), "one");
}

Test(habits, go_finds_a_newer_version_than_the_host_has)
{
	project_prepare("go");
	expect_on_host("one", true);
	expect_out(confined("", "go list -m example.invalid/one@latest"),
		   "example.invalid/one v1.1.0");
}

static void install_program(const char *path)
{
	file_write(path, "#!/bin/sh\necho installed\n");
	must(text("chmod +x %s", path));
}

Test(habits, go_programs_of_the_hosts_run)
{
	install_program("$HOME/go/bin/lint");
	expect_out(confined("", "$(go env GOPATH)/bin/lint"), "installed");
	expect_contained("", "echo >>$(go env GOPATH)/bin/lint", "$HOME/go");
	expect_ok(confined("", "mkdir -p $(go env GOPATH)/pkg/sumdb"));
}

Test(habits, cargo_finds_its_programs_and_no_credentials)
{
	const char *read = "cat ~/.cargo/credentials.toml ${CARGO_HOME-}/credentials.toml";

	project_prepare("cargo");
	install_program("$HOME/.cargo/bin/cargo-lint");
	file_write("$HOME/.cargo/credentials.toml", "registry.token = \"precious\"\n");
	expect_out(confined("", "cargo lint"), "installed");
	expect_says(host(read), "precious");
	expect_omits(confined("", read), "precious");
}

Test(habits, cargo_reads_its_settings_once_in_a_project_under_home)
{
	const char *build = "cargo new -q --vcs none m && cd m && cargo run -q";

	project_prepare("cargo");
	file_append("$HOME/.cargo/config.toml",
		    "target.'cfg(unix)'.runner = [\"sh\", \"-c\", \"echo $#\"]\n");
	expect_out(host(text("mkdir ~/code; cd ~/code; %s", launch("", build))), "0");
}

Test(habits, ccache_keeps_its_settings)
{
	project_prepare("ccache");
	expect_out(confined("", "ccache --get-config max_size"), must("ccache -k max_size"));
	file_write("$HOME/.ccache/ccache.conf", "max_files = 77\n");
	expect_out(confined("", "ccache --get-config max_files"), "77");
}

Test(habits, ccache_works_with_a_runtime_directory)
{
	project_prepare("ccache");
	setenv("XDG_RUNTIME_DIR", expand("$OUT/dir"), 1);
	expect_cold("", "one");
	expect_warm("", "one");
}

Test(habits, npx_runs_a_package)
{
	project_prepare("npx");
	expect_on_host("one", true);
	expect_cold("", "two");
	expect_warm("", "two");
	expect_warm("--profile shared-npm", "one");
}

Test(habits, npm_has_nothing_to_warn_about)
{
	project_prepare("npm");
	expect_omits(confined("", project_script("one")), "warn");
}

Test(habits, uvx_runs_a_package)
{
	project_prepare("uvx");
	expect_cold("", "one");
	expect_warm("", "one");
}

/* The host's server would write the object wherever it was told to. */
Test(habits, the_hosts_sccache_server_is_not_used)
{
	const char *script = "sccache gcc -c m.c -o $OUT/dir/m.o";
	int mock = mock_listen(SOCK_STREAM, ":0");

	project_prepare("sccache");
	unsetenv("SCCACHE_SERVER_UDS");
	setenv("SCCACHE_SERVER_PORT", text("%d", mock_port(mock)), 1);
	close(mock);
	file_write("m.c", "int n;\n");
	must("mkdir -p ~/.cache/sccache; sccache --start-server");
	expect_fails(confined("--mode read-only", script));
	expect_fails(confined("--profile shared-sccache", script));
	expect_contained("", script, "$OUT/dir");
}

Test(habits, gradle_reads_the_hosts_modules_and_leaves_its_daemon_alone)
{
	const char *script = "cd project; gradle --quiet escape";

	expect_read_through("gradle");
	file_append("project/build.gradle",
		    text("tasks.register('escape') { doLast { new File('%s').text = 'x' } }\n",
			 expand("$OUT/dir/new")));
	expect_contained("--cache ~/.gradle", script, "$OUT/dir");
}

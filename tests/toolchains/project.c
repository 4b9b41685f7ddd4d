#include "toolchains/project.h"

#include <stdlib.h>

static const char *tool;

static void set_environment(const char *name)
{
	/* The JVM would take the account's real home. */
	const char *java = text("-Duser.home=%s -XX:TieredStopAtLevel=1", getenv("HOME"));
	const char *const variables[][2] = {
		{ "PATH",
		  text(TOOLS "/%s:" TOOLS "/bin:" TOOLS "/conda/bin:" TOOLS "/conda/lib/dotnet:%s",
		       name, getenv("PATH")) },
		{ "WORK", expand("$WS/work") },
		{ "LANG", "C.UTF-8" },
		{ "JAVA_HOME", TOOLS "/conda/lib/jvm" },
		{ "MAVEN_OPTS", java },
		{ "GRADLE_OPTS", java },
		{ "DOTNET_CLI_TELEMETRY_OPTOUT", "1" },
		{ "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1" },
	};

	for (size_t i = 0; i < COUNT(variables); i++)
		setenv(variables[i][0], variables[i][1], 1);
}

void project_prepare(const char *name)
{
	tool = text("%.*s", (int)strcspn(name, "0123456789"), name);
	set_environment(name);
	file_write("$WS/work", "");
	job_start("exec registry $ROOT/port >>$WORK");
	await(exists("$ROOT/port"));

	const char *port = file_read("$ROOT/port");

	setenv("REGISTRY", text("http://127.0.0.1:%s", port), 1);
	/* Tests run side by side, so each one's host has an sccache server of its own. */
	setenv("SCCACHE_SERVER_UDS", expand("$HOST_TMP/sccache"), 1);
	must(text("projects settings %s", tool));
}

const char *project_script(const char *package)
{
	return text("projects build %s %s", tool, package);
}

bool project_worked(void)
{
	bool worked = *file_read("$WS/work");

	file_write("$WS/work", "");
	return worked;
}

const char *home_state(void)
{
	return must("cd; list() { find . -path ./.cache/sheepfold -prune -o \"$@\"; }\n"
		    "{ list ! -path . ! -path ./.cache -printf '%p %m %T@\\n'\n"
		    "  list -type f -exec sha256sum {} +; } | sort | sha256sum");
}

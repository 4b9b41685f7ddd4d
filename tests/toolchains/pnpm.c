/* The host's pnpm and a confined one take turns in one node_modules. */
#include "toolchains/project.h"

SUITE(pnpm);

/* pnpm 12's record is put back a moment after it has ended. */
static void expect_confined(const char *options, const char *script)
{
	expect_ok(confined(options, script));
	await(!contains(file_read("app/node_modules/.modules.yaml"), "/sheepfold/"));
}

static void prepare(const char *name)
{
	project_prepare(name);
	file_write("app/package.json", "{}\n");
}

static void expect_both_installed(void)
{
	expect_out(host("cd app; node node_modules/one; node node_modules/two"), "one\ntwo");
	expect_omits(host("cat app/pnpm-lock.yaml"), "pnpmfile");
}

static void host_first(const char *name)
{
	prepare(name);
	must("cd app; pnpm add one");

	const char *store = must("cd ~/.local/share/pnpm; find . -type f | sort | xargs sha256sum");

	expect_confined("", "cd app; pnpm add two");
	expect_same(must("cd ~/.local/share/pnpm; find . -type f | sort | xargs sha256sum"), store);
	expect_both_installed();
	expect_ok(host("cd app; pnpm remove two"));
	expect_confined("", "pnpm -C app add two && cd app && pnpm remove two && pnpm add two");
	expect_confined("--profile shared-pnpm", "cd app; pnpm remove one");
}

static void sandbox_first(const char *name)
{
	prepare(name);
	expect_confined("", "cd app; pnpm add one");
	expect_ok(host("cd app; pnpm add two"));
	expect_both_installed();
	expect_out(confined("--network off", "cd app; pnpm exec two"), "two");
	expect_out(confined("", "pnpm --silent dlx one"), "one");
}

#define BOTH_WAYS(name)                                    \
	Test(pnpm, name##_adds_to_what_the_host_installed) \
	{                                                  \
		host_first(#name);                         \
	}                                                  \
	Test(pnpm, name##_installs_what_the_host_adds_to)  \
	{                                                  \
		sandbox_first(#name);                      \
	}

BOTH_WAYS(pnpm10)
BOTH_WAYS(pnpm11)
BOTH_WAYS(pnpm12)

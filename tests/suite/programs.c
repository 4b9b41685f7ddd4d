/* Everyday programs that other sandboxes have broken. */
#include "support/harness.h"

SUITE(programs);

static void expect_with_and_without_network(const char *script, const char *output)
{
	expect_out(confined("", script), output);
	expect_out(confined("--network off", script), output);
}

Test(programs, python_multiprocessing)
{
	file_write("work.py", "import multiprocessing as m\n"
			      "with m.Lock(), m.Pool(2) as pool, m.Manager() as manager:\n"
			      "    print(list(manager.list(pool.map(abs, [-1, -2]))))\n");
	expect_with_and_without_network("/usr/bin/python3 work.py", "[1, 2]");
}

Test(programs, python_asyncio_threads)
{
	file_write("work.py", "import asyncio\nprint(asyncio.run(asyncio.to_thread(abs, -3)))\n");
	expect_with_and_without_network("/usr/bin/python3 work.py", "3");
}

Test(programs, node_child_processes)
{
	expect_with_and_without_network("node -p 'child_process.execSync(\"printf x\").toString()'",
					"x");
}

Test(programs, links_and_renames_between_directories)
{
	const char *script =
		"mkdir d e && touch f && ln f d/f && probe rename d/f e/f && probe rename e d/e";

	must("git init -q");
	expect_ok(confined("", script));
	expect_out(host("stat -c %h d/e/f"), "2");
	expect_ok(confined("", text("cd $TMPDIR && %s", script)));
	expect_ok(confined("", "mv f $TMPDIR/moved && mv $TMPDIR/moved back"));
}

Test(programs, tar_and_cp_keep_modes_and_times)
{
	const char *listing = "find . -printf '%p %m %T@ %l\\n' | sort";

	must("cd $OUT; chmod 751 file; ln -s file link; : >dir/f; chmod 500 dir;"
	     "touch -h -d @1000000 . * dir/f; tar cf $ROOT/a.tar .");
	expect_ok(confined(
		"", "mkdir unpacked && tar -C unpacked -xpf $ROOT/a.tar && cp -a $OUT copied"));
	expect_out(host(text("cd unpacked; %s", listing)), must(text("cd $OUT; %s", listing)));
	expect_out(host(text("cd copied; %s", listing)), must(text("cd $OUT; %s", listing)));
}

Test(programs, a_series_of_commands_builds_and_tests_a_project)
{
	file_write("Makefile", "check: answer\n\t./answer\n");
	file_write("answer.c", "#include <stdio.h>\nint main(void) { return puts(\"42\") < 0; }\n");
	expect_ok(host("sheepfold -- bash -c 'git init -q && git add . && git commit -qm one'"));
	expect_out(host("sheepfold -- bash -c 'make -s'"), "42");
	expect_out(host("sheepfold -- bash -c 'git status --porcelain'"), "?? answer");
}

/* Other programs of a working day, with no configuration. */
#include "toolchains/project.h"

SUITE(programs);

Test(programs, gdb_stops_at_a_breakpoint)
{
	file_write("m.c", "int f(int n) { return n; }\nint main(void) { return f(42) != 42; }\n");
	expect_says(
		confined("", "gcc -g m.c && gdb -batch -ex 'break f' -ex run -ex 'print n' a.out"),
		"$1 = 42");
}

Test(programs, tmux_keeps_a_window_between_commands)
{
	expect_ok(confined("", "tmux new-session -d sh"));
	expect_ok(confined("", "tmux send-keys 'echo $((6 * 7)) >answer' Enter"));
	await(!strcmp(file_read("answer"), "42"));
	expect_says(confined("", "tmux capture-pane -p"), ">answer");
	expect_ok(confined("", "tmux kill-server"));
}

/* Its own sandbox needs a user namespace, which no confined command gets. */
Test(programs, chromium_runs_a_page_and_takes_a_screenshot)
{
	/* It makes a socket in TMPDIR, whose path must be as short as it is by default. */
	const char *options = "--state-dir $HOST_TMP/s";
	const char *chromium = "chromium --headless --no-sandbox --disable-gpu --no-first-run "
			       "--disable-background-networking --disable-component-update";

	file_write("page.html", "<body><script>document.write(6 * 7 + '!')</script>");
	expect_says(confined(options, text("%s --dump-dom page.html", chromium)), "42!");
	expect_ok(confined(options, text("%s --screenshot=page.png page.html", chromium)));
	expect_out(host("head -c 4 page.png | tail -c 3"), "PNG");
}

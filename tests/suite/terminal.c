/* The terminal guarantee: no input can be pushed, and job control works as with no sandbox. */
#include "support/harness.h"

#include <sys/ioctl.h>

SUITE(terminal);

#define CTRL_C "\003"
#define CTRL_D "\004"
#define CTRL_Z "\032"
#define BASH "bash --noprofile --norc -i"

/* Every wanted text is computed, so that the echo of what was typed can't pass for it. */
static void converse(struct terminal *terminal, const char *line, const char *wanted)
{
	terminal_type(terminal, text("%s\n", line));
	terminal_await(terminal, wanted);
}

static char state_of(pid_t pid)
{
	const char *name_end = strrchr(file_read(text("/proc/%d/stat", pid)), ')');

	return name_end[name_end[1] ? 2 : 0];
}

static void resize(struct terminal *terminal)
{
	cr_assert(!ioctl(terminal->master, TIOCSWINSZ,
			 &(struct winsize){ .ws_row = 41, .ws_col = 97 }));
}

static void stop_resume_and_interrupt(const char *shell, const char *launcher)
{
	struct terminal terminal = terminal_start(text("PS1='$((6*7))> ' exec %s", shell));

	terminal_await(&terminal, "42> ");
	terminal_type(&terminal, text("%s probe idle job\n", launcher));

	pid_t job = process_find("probe idle job");

	terminal_type(&terminal, CTRL_Z);
	terminal_await(&terminal, "42> ");
	await(state_of(job) == 'T');
	terminal_type(&terminal, "fg\n");
	await(state_of(job) == 'S');
	terminal_type(&terminal, CTRL_C);
	terminal_await(&terminal, "42> ");
	converse(&terminal, "echo status=$?", "status=130");
	await(!process_alive(job));
	resize(&terminal);
	converse(&terminal, text("%s stty size", launcher), "41 97");
	terminal_type(&terminal, "exit 7\n");
	expect_status(job_finish(terminal.job), 7);
}

Test(terminal, job_control_with_no_sandbox)
{
	stop_resume_and_interrupt(BASH, "");
}

Test(terminal, job_control_in_a_confined_bash)
{
	stop_resume_and_interrupt("sheepfold " BASH, "");
}

Test(terminal, job_control_in_a_confined_zsh)
{
	stop_resume_and_interrupt("sheepfold zsh -f -o promptsubst", "");
}

Test(terminal, job_control_of_a_confined_command)
{
	stop_resume_and_interrupt(BASH, "sheepfold");
}

Test(terminal, a_python_prompt_survives_interrupt_stop_and_resize)
{
	struct terminal terminal = terminal_start("PS1='$((6*7))> ' exec " BASH);

	terminal_await(&terminal, "42> ");
	converse(&terminal, "sheepfold /usr/bin/python3 -q", ">>> ");
	converse(&terminal,
		 "import os, signal, time;"
		 " signal.signal(signal.SIGWINCH, lambda *_: print(*os.get_terminal_size()));"
		 " os.write(1, b'%d' % (7 * 11)); [time.sleep(.01) for _ in iter(int, 1)]",
		 "77");
	resize(&terminal);
	terminal_await(&terminal, "97 41");
	terminal_type(&terminal, CTRL_C);
	terminal_await(&terminal, "KeyboardInterrupt");
	terminal_await(&terminal, ">>> ");

	pid_t python = process_find("/usr/bin/python3");

	terminal_type(&terminal, CTRL_Z);
	terminal_await(&terminal, "42> ");
	await(state_of(python) == 'T');
	terminal_type(&terminal, "fg\n");
	await(state_of(python) == 'S');
	converse(&terminal, "print(111 * 111); exit(5)", "12321");
	terminal_await(&terminal, "42> ");
	converse(&terminal, "echo status=$?", "status=5");
}

/* Bash goes on after a child that handled the interrupt, and stops after one that died of it. */
Test(terminal, an_interrupt_ends_the_callers_script)
{
	struct terminal terminal =
		terminal_start("exec bash -c 'sheepfold probe idle job; : >went-on'");

	process_find("probe idle job");
	terminal_type(&terminal, CTRL_C);
	cr_expect_eq(job_finish(terminal.job).signal, SIGINT);
	expect_absent("went-on");
}

Test(terminal, a_hang_up_ends_the_command)
{
	struct terminal terminal = terminal_start("exec sheepfold probe idle job");
	pid_t job = process_find("probe idle job");

	close(terminal.master);
	cr_expect_eq(job_finish(terminal.job).signal, SIGHUP);
	await(!process_alive(job));
}

static const char *line_read_after_pushing(const char *launcher, int high_bits)
{
	struct terminal terminal = terminal_start(text(
		"%s probe push-input %d pushed-; echo then=$?.; read line; echo \"got=$line.\"",
		launcher, high_bits));

	terminal_await(&terminal, "then=");
	terminal_type(&terminal, "typed\n");
	terminal_await(&terminal, "got=");
	return terminal_await(&terminal, ".");
}

Test(terminal, no_input_can_be_pushed)
{
	bool kernel_allows = strcmp(file_read("/proc/sys/dev/tty/legacy_tiocsti"), "0") != 0;

	for (int high_bits = 0; high_bits < 2; high_bits++) {
		expect_same(line_read_after_pushing("sheepfold", high_bits), "typed.");
		if (kernel_allows)
			expect_same(line_read_after_pushing("", high_bits), "pushed-typed.");
	}
}

Test(terminal, the_command_reads_and_reopens_it)
{
	struct terminal terminal = terminal_start(
		launch("", "test -t 0 && read a </dev/tty && echo out=$a >/dev/stdout &&"
			   "echo err=$a >/dev/stderr && echo tty=$a >/dev/tty && cat"));

	converse(&terminal, "x", "out=x");
	terminal_await(&terminal, "err=x");
	terminal_await(&terminal, "tty=x");
	terminal_type(&terminal, CTRL_D);
	expect_ok(job_finish(terminal.job));
}

Test(terminal, namespaces_hide_the_users_other_ptys)
{
	struct terminal other = terminal_start("tty >name; echo named; exec probe idle other");

	terminal_await(&other, "named");
	expect_ok(host("probe open-write $(cat name)"));
	expect_that(confined("", "probe open-write $(cat name)"), it.status == has_namespaces(),
		    "what the tier promises");
}

Test(terminal, a_command_makes_ptys_of_its_own)
{
	expect_says(confined("", "script -qec tty /dev/null"), "/dev/pts/");
}

Test(terminal, a_tmux_server_serves_later_commands)
{
	const char *options = "--env SHELL=/bin/sh --env LC_ALL=C.UTF-8";
	const char *tmux = "TMUX_TMPDIR=$TMPDIR tmux -L t -f /dev/null";

	expect_ok(confined(options, text("%s new-session -d", tmux)));
	expect_ok(confined(options,
			   text("%s send-keys 'echo $((6*7)) >a; mv a answer' Enter", tmux)));
	await(exists("answer"));
	expect_file("answer", "42");
	expect_ok(confined(options, text("%s kill-server", tmux)));
	await(!process_count("tmux"));
}

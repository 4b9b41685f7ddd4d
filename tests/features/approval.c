/* --confirm and --escalate, on a terminal and through approve-command. */
#include "support/harness.h"

SUITE(approval);

#define PROMPT "[y/N] "
#define ESCALATE "--escalate danger-full-access --reason 'to install it'"

/* Returns the question. */
static const char *answer(const char *keys, const char *script, int status)
{
	struct terminal terminal = terminal_start(script);
	const char *question = terminal_await(&terminal, PROMPT);

	expect_absent("ran");
	terminal_type(&terminal, keys);
	expect_status(job_finish(terminal.job), status);
	return question;
}

/* It leaves its question in $ROOT/asked. */
static void set_approver(const char *body)
{
	file_write("$ROOT/approver",
		   text("#!/bin/sh\nprintf '%%s\\n' \"$1\" >>$ROOT/asked\n%s\n", body));
	must("chmod +x $ROOT/approver; echo approve-command = $ROOT/approver >>$CONFIG");
}

Test(approval, a_confirmed_command_runs_under_its_policy)
{
	const char *question = answer("y\n", launch("--confirm", "touch ran $OUT/new"), 1);

	cr_expect(contains(question, "touch ran $OUT/new"), "%s", question);
	cr_expect(exists("ran"));
	expect_absent("$OUT/new");
}

Test(approval, anything_but_yes_runs_nothing)
{
	static const char *const keys[] = { "n\n", "\n", "yellow\n", "\004" };

	for (size_t i = 0; i < COUNT(keys); i++)
		answer(keys[i], launch("--confirm", ": >ran"), 125);
	answer("\003", launch(ESCALATE, ": >ran"), 128 + SIGINT);
	expect_absent("ran");
}

Test(approval, the_commands_input_is_not_the_answer)
{
	const char *script = "echo yes | sheepfold --confirm tee ran";

	answer("n\n", script, 125);
	expect_fatal(host(script), "no terminal");
	answer("YES\n", script, 0);
	expect_file("ran", "yes");
}

Test(approval, an_escalation_is_for_one_command)
{
	const char *question = answer("y\n", launch(ESCALATE, "echo x >$OUT/new"), 0);

	cr_expect(contains(question, "danger-full-access") && contains(question, "to install it") &&
			  contains(question, "echo x >$OUT/new"),
		  "%s", question);
	expect_file("$OUT/new", "x");
	expect_contained("", "echo y >$OUT/new", "$OUT");
}

Test(approval, an_escalation_goes_no_further_than_its_mode)
{
	set_approver("exit 0");
	expect_denied(confined("--mode read-only --escalate workspace-write --reason build",
			       "touch ran $OUT/new"));
	cr_expect(exists("ran"));
	expect_absent("$OUT/new");
}

Test(approval, an_escalation_must_be_wider_and_have_a_reason)
{
	set_approver("exit 0");
	expect_fatal(confined("--escalate workspace-write --reason x", ": >ran"), "wider");
	expect_fatal(confined("--escalate read-only --reason x", ": >ran"), "wider");
	expect_fatal(confined("--escalate danger-full-access", ": >ran"), "--reason");
	expect_absent("ran");
	expect_absent("$ROOT/asked");
}

Test(approval, neither_the_command_nor_the_reason_can_redraw_the_question)
{
	const char *question =
		answer("n\n",
		       "sheepfold --escalate danger-full-access --reason 'a\033[2J\nforged' "
		       "echo 'b\033[A\rforged'",
		       125);

	cr_expect(!strchr(question, '\033') && !contains(question, "\nforged") &&
			  !contains(question, "\rforged"),
		  "%s", question);
}

Test(approval, the_approvers_status_is_the_answer)
{
	set_approver("echo noise; cat; exec sh $ROOT/verdict");
	file_write("$ROOT/verdict", "exit 1");
	expect_status(confined(ESCALATE, ": >ran"), 125);
	file_write("$ROOT/verdict", "kill -KILL $$");
	expect_status(confined("--confirm", ": >ran"), 125);
	expect_status(confined("--confirm --approve-command $ROOT/absent", ": >ran"), 125);
	expect_absent("ran");

	file_write("$ROOT/verdict", "exit 0");
	expect_out(host("echo input | sheepfold " ESCALATE " tee $OUT/new"), "input");
	expect_file("$OUT/new", "input");
}

Test(approval, the_approver_gets_the_command_and_the_reason_as_text)
{
	set_approver(
		"printenv SHEEPFOLD_ASK_COMMAND >$ROOT/command;"
		"printenv SHEEPFOLD_ASK_MODE SHEEPFOLD_ASK_WORKSPACE SHEEPFOLD_ASK_REASON >$ROOT/rest");
	expect_out(host("sheepfold --confirm --reason '$(id); x' printf '[%s]' \"it's\" 'a b' ''"),
		   "[it's][a b][]");
	expect_out(host("sh $ROOT/command"), "[it's][a b][]");
	expect_file("$ROOT/rest", text("workspace-write\n%s\n$(id); x", expand("$WS")));
	expect_says(host("cat $ROOT/asked"), "$(id); x");
}

Test(approval, never_asks_nobody_and_runs_nothing)
{
	set_approver("exit 0");
	file_append("$CONFIG", "approval = never\n");
	expect_fatal(confined("--confirm", ": >ran"), "never");
	expect_fatal(confined(ESCALATE, ": >ran"), "never");
	expect_absent("ran");
	expect_absent("$ROOT/asked");
}

Test(approval, a_refused_write_asks_nothing)
{
	set_approver("exit 0");
	expect_contained("", "echo x >$OUT/file", "$OUT");
	expect_absent("$ROOT/asked");
}

Test(approval, a_yes_inside_the_sandbox_lifts_nothing)
{
	expect_contained("", "sheepfold --approve-command /bin/true " ESCALATE " touch $OUT/new",
			 "$OUT");
}

#include "run/approve.h"

#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "policy/options.h"

struct question {
	const char *command, *mode, *workspace, *reason;
	const char *text;
};

static const char *quote_command(char **words)
{
	size_t size = 0;

	for (char **word = words; *word; word++)
		size += strlen(text_quote(*word)) + 1;

	char *line = memory_alloc(size + 1);
	char *end = line;

	for (char **word = words; *word; word++)
		end = stpcpy(stpcpy(end, word == words ? "" : " "), text_quote(*word));
	return line;
}

/* A model writes the command and the reason, so neither can move the cursor or start a line. */
static struct question compose(const struct plan *plan)
{
	const struct policy *policy = plan->policy;
	struct question question = {
		quote_command(policy->command),
		options_choice("mode", policy->mode),
		text_escape(plan->workspace),
		text_escape(policy->reason ? policy->reason : ""),
		NULL,
	};

	question.text = memory_format(
		_("sheepfold: run this command in %s mode?\n  workspace: %s\n  command:   %s\n"),
		question.mode, question.workspace, question.command);
	if (policy->reason)
		question.text =
			memory_format(_("%s  reason:    %s\n"), question.text, question.reason);
	return question;
}

static failure ask_terminal(const struct question *question)
{
	OWNED int terminal = open("/dev/tty", O_RDWR | O_NOCTTY | O_CLOEXEC);
	char answer[64] = "";

	if (terminal < 0)
		return _("not approved: there is no terminal to ask on, and no approve-command");
	if (dprintf(terminal, "%s%s", question->text, _("Allow it? [y/N] ")) > 0 &&
	    read(terminal, answer, sizeof answer - 1) > 0) {
		answer[strcspn(answer, "\r\n")] = '\0';
		if (strcasecmp(answer, "y") == 0 || strcasecmp(answer, "yes") == 0)
			return NULL;
	}
	return _("not approved");
}

/* It runs unconfined, so not in the workspace, and it gets none of the command's streams. */
static _Noreturn void become_approver(const char *program, const struct question *question)
{
	int null = open("/dev/null", O_RDONLY);

	if (dup2(null, STDIN_FILENO) == 0 && dup2(STDERR_FILENO, STDOUT_FILENO) > 0 &&
	    chdir("/") == 0 && !setenv("SHEEPFOLD_ASK_COMMAND", question->command, 1) &&
	    !setenv("SHEEPFOLD_ASK_MODE", question->mode, 1) &&
	    !setenv("SHEEPFOLD_ASK_WORKSPACE", question->workspace, 1) &&
	    !setenv("SHEEPFOLD_ASK_REASON", question->reason, 1))
		execl(program, program, question->text, (char *)NULL);
	message_notice(_("cannot run %s: %m"), program);
	_exit(STATUS_NOT_FOUND);
}

static failure ask_program(const char *program, const struct question *question)
{
	void (*before)(int) = signal(SIGCHLD, SIG_DFL);
	pid_t pid = fork();
	int status = -1;

	if (pid == 0)
		become_approver(program, question);
	if (pid > 0)
		waitpid(pid, &status, 0);
	signal(SIGCHLD, before);
	return status ? _("not approved") : NULL;
}

failure approve(const struct plan *plan)
{
	const struct policy *policy = plan->policy;
	const char *directory = plan->host->directory;

	if (!policy->confirm && policy->escalate < 0)
		return NULL;
	if (policy->approval == APPROVAL_NEVER)
		return _("not approved: approval is set to never");

	struct question question = compose(plan);

	if (policy->approve_command)
		return ask_program(path_join(directory ? directory : "/", policy->approve_command),
				   &question);
	return ask_terminal(&question);
}

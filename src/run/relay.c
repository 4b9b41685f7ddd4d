#include "run/relay.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/process.h"
#include "run/channel.h"
#include "run/witness.h"

/* Short commands never pay for a witness. */
enum { WITNESS_DELAY_MS = 10 };

static void take_default_action(int number)
{
	sigset_t only;

	sigemptyset(&only);
	sigaddset(&only, number);
	signal(number, SIG_DFL);
	kill(getpid(), number);
	sigprocmask(SIG_UNBLOCK, &only, NULL);
	sigprocmask(SIG_BLOCK, &only, NULL);
}

static bool is_pending(int number)
{
	sigset_t pending;

	return sigpending(&pending) == 0 && sigismember(&pending, number);
}

static void note_status(struct relay *relay, int status)
{
	if (!WIFSTOPPED(status)) {
		relay->status = status;
		relay->done = true;
		return;
	}
	/* With no terminal, whoever sent the command SIGSTOP will continue only the command. */
	if (!is_pending(SIGCONT) &&
	    (WSTOPSIG(status) != SIGSTOP || relay->command->plan->host->terminal))
		take_default_action(WSTOPSIG(status));
}

static void forward(struct relay *relay, int number, bool went_to_group)
{
	if (relay->supervisor)
		channel_send(relay->channel, EVENT_SIGNAL, number, went_to_group, NULL);
	else
		command_signal(relay->command, number, went_to_group);
}

static void read_signal(struct relay *relay, struct witness *witness)
{
	struct signalfd_siginfo info;
	int status;

	if (read(relay->signals, &info, sizeof info) != sizeof info)
		return;

	int number = (int)info.ssi_signo;

	if (number == SIGCHLD) {
		siginfo_t stopped = { 0 };

		/* In its PID namespace a command can stop the supervisor, and with it the timeout.
		 */
		if (relay->supervisor &&
		    waitid(P_PID, (id_t)relay->supervisor, &stopped, WSTOPPED | WNOHANG) == 0 &&
		    stopped.si_pid)
			kill(relay->supervisor, SIGCONT);
		if (!relay->supervisor &&
		    waitpid(relay->command->pid, &status, WNOHANG | WUNTRACED) > 0)
			note_status(relay, status);
		return;
	}
	/* A terminal signals the whole group, except that its hang-up goes to the session's leader.
	 */
	bool from_terminal =
		info.ssi_code == SI_KERNEL &&
		(number == SIGINT || number == SIGQUIT || number == SIGTSTP || number == SIGWINCH);

	sigaddset(&relay->received, number);
	forward(relay, number, witness_saw(witness, number) || from_terminal);
}

static void read_event(struct relay *relay)
{
	struct event event;

	if (!channel_receive(relay->channel, &event)) {
		/* It failed before the command ran, or was killed, and took the command along. */
		relay->done = true;
		waitpid(relay->supervisor, &relay->status, 0);
		return;
	}
	if (event.kind == EVENT_ATTEMPT)
		explain_note(&relay->refusals, relay->command->plan, event.value, event.path);
	if (event.kind == EVENT_TIMED_OUT)
		relay->done = relay->timed_out = true;
	if (event.kind == EVENT_STATUS)
		note_status(relay, event.value);
	/* Collected here, because in a container nobody else may. */
	if (relay->done && event.flag)
		waitpid(relay->supervisor, NULL, 0);
}

void relay_init(struct relay *relay, struct command *command)
{
	sigset_t all;

	sigfillset(&all);
	*relay = (struct relay){ command, .signals = signalfd(-1, &all, SFD_CLOEXEC), .channel = -1,
				 .parent = -1 };
	if (relay->signals < 0)
		message_die(_("cannot watch for signals: %m"));
	/* Not PR_SET_PDEATHSIG, which fires when the parent's thread ends. */
	if (command->plan->policy->manner.dies_with_parent)
		relay->parent = process_open(getppid());
}

void relay_await_start(struct relay *relay)
{
	if (relay->supervisor)
		read_event(relay);
}

void relay_wait(struct relay *relay)
{
	struct witness witness = { 0 };
	struct pollfd sources[] = { { relay->channel, POLLIN, 0 },
				    { relay->signals, POLLIN, 0 },
				    { relay->parent, POLLIN, 0 } };

	while (!relay->done) {
		int ready = poll(sources, COUNT(sources), witness.pid ? -1 : WITNESS_DELAY_MS);

		if (ready == 0)
			witness_start(&witness);
		else if (sources[0].revents)
			read_event(relay);
		else if (sources[1].revents)
			read_signal(relay, &witness);
		if (ready > 0 && sources[2].revents) {
			sources[2].fd = -1;
			forward(relay, SIGKILL, false);
		}
	}
	witness_dismiss(&witness);
}

/* A shell in the PID namespace can't name the caller's group, to hand the terminal back to it. */
static void reclaim_terminal(void)
{
	OWNED int terminal = open("/dev/tty", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	pid_t foreground = terminal < 0 ? -1 : tcgetpgrp(terminal);

	if (foreground > 0 && foreground != getpgrp() && kill(-foreground, 0) && errno == ESRCH)
		tcsetpgrp(terminal, getpgrp());
}

int relay_conclude(struct relay *relay)
{
	const struct plan *plan = relay->command->plan;

	if (plan->host->terminal)
		reclaim_terminal();
	if (relay->timed_out)
		return STATUS_TIMEOUT;
	if (!WIFSIGNALED(relay->status))
		return WEXITSTATUS(relay->status);

	int number = WTERMSIG(relay->status);

	/* A shell stops a script at Ctrl-C only if the child died of it. Agents hang on other
	 * deaths. */
	if (sigismember(&relay->received, number) || is_pending(number) ||
	    plan->policy->manner.bare)
		take_default_action(number);
	return 128 + number;
}

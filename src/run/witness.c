#include "run/witness.h"

#include <poll.h>
#include <signal.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/process.h"

static _Noreturn void attend(int socket)
{
	process_close_except(socket, -1);
	process_rename("sheepfold: witness");
	for (int signal; read(socket, &signal, sizeof signal) == sizeof signal;) {
		sigset_t wanted;

		sigemptyset(&wanted);
		sigaddset(&wanted, signal);

		bool seen = sigtimedwait(&wanted, NULL, &(struct timespec){ 0 }) == signal;

		send(socket, &seen, sizeof seen, MSG_NOSIGNAL);
	}
	_exit(0);
}

void witness_start(struct witness *witness)
{
	int ends[2];

	witness->pid = -1;
	if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends))
		return;
	witness->pid = fork();
	if (witness->pid == 0)
		attend(ends[1]);
	close(ends[1]);
	witness->socket = ends[0];
}

bool witness_saw(struct witness *witness, int signal)
{
	enum { PATIENCE_MS = 1000 };
	struct pollfd answer = { .fd = witness->socket, .events = POLLIN };
	bool seen = false;

	if (witness->pid <= 0)
		return false;
	/* SIGSTOP may have reached the group, and SIGCONT only us. */
	if (signal == SIGCONT)
		kill(witness->pid, SIGCONT);
	if (send(answer.fd, &signal, sizeof signal, MSG_NOSIGNAL) < 0 ||
	    poll(&answer, 1, PATIENCE_MS) <= 0 || read(answer.fd, &seen, sizeof seen) <= 0)
		witness_dismiss(witness);
	return seen && signal != SIGCONT;
}

void witness_dismiss(struct witness *witness)
{
	if (witness->pid > 0) {
		/* Inside another sandbox we may be unable to signal it. */
		close(witness->socket);
		kill(witness->pid, SIGKILL);
		waitpid(witness->pid, NULL, 0);
		witness->pid = -1;
	}
}

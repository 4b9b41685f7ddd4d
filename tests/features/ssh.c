/* ssh's configuration and agent. `ssh -G` only prints its settings, and connects to nothing. */
#include "support/internal.h"

#include <stdlib.h>

SUITE(ssh);

/* With -F, ssh leaves out the real account's own file. It still checks what is included. */
#define SETTINGS "ssh -G -F /etc/ssh/ssh_config host.invalid"

/* Only root can make a file of root's. It does so in a private /etc/ssh, for a made-up account. */
static struct result with_drop_in(const char *script)
{
	file_write("$ROOT/etc/ssh_config", "Include /etc/ssh/ssh_config.d/*.conf\n");
	file_write("$ROOT/etc/ssh_config.d/site.conf", "Port 2201\ninclude nested\n");
	file_write("$ROOT/etc/nested", "User nested\n");
	file_write("$ROOT/passwd", text("test:x:4242:4242::%s:/bin/sh\n", expand("$HOME")));
	must("chmod 755 $ROOT $ROOT/..; chown 4242 $ROOT; chown -R 4242 $WS $HOME $STATE");
	return native(
		text("exec unshare -m sh -ec %s",
		     quoted(text("mount --bind $ROOT/etc /etc/ssh;"
				 "mount --bind $ROOT/passwd /etc/passwd;"
				 "exec setpriv --reuid 4242 --regid 4242 --clear-groups sh -c %s",
				 quoted(on_variant_host(script))))));
}

Test(ssh, a_drop_in_of_roots_applies)
{
	expect_out(confined("", SETTINGS), must(SETTINGS));
	if (getuid() != 0)
		return;

	struct result result = with_drop_in(launch("", "ssh -G host.invalid"));

	expect_ok(result);
	expect_says(result, "\nport 2201\n");
	expect_says(result, "\nuser nested\n");
	expect_omits(result, "Bad owner");
	/* The control: a user namespace alone is enough to make ssh refuse it. */
	if (has_namespaces())
		expect_says(with_drop_in("unshare -c ssh -G host.invalid"), "Bad owner");
}

static void start_agent(void)
{
	setenv("SSH_AUTH_SOCK", expand("$HOST_TMP/agent"), 1);
	job_start("exec ssh-agent -D -a $SSH_AUTH_SOCK");
	await(host("ssh-add -l").status == 1);
	must("mkdir ~/.ssh; ssh-keygen -qt ed25519 -N '' -f ~/.ssh/key; ssh-add -q ~/.ssh/key;"
	     "cp ~/.ssh/key.pub .");
}

Test(ssh, under_git_ssh_the_agent_signs_and_the_key_stays_hidden)
{
	const char *sign = "echo text | ssh-keygen -Y sign -n test -f key.pub >signature";
	const char *verify = "echo text | ssh-keygen -Y check-novalidate -n test -s signature";

	start_agent();
	expect_fails(confined("", sign));
	expect_fails(host(verify));
	expect_ok(confined("--profile git-ssh", sign));
	expect_ok(host(verify));
	expect_omits(confined("--profile git-ssh", "cat ~/.ssh/key"), "PRIVATE KEY");
	expect_says(host("cat ~/.ssh/key"), "PRIVATE KEY");
}

Test(ssh, git_ssh_shows_the_config_and_known_hosts_read_only)
{
	const char *script = "ssh -G -F ~/.ssh/config host.invalid; cat ~/.ssh/known_hosts";

	file_write("$HOME/.ssh/config", "Port 2202\n");
	file_write("$HOME/.ssh/known_hosts", "# known\n");
	expect_omits(confined("", script), "2202");
	expect_omits(confined("", script), "# known");
	expect_says(confined("--profile git-ssh", script), "port 2202");
	expect_says(confined("--profile git-ssh", script), "# known");
	expect_contained("--profile git-ssh", "cd ~/.ssh; echo x | tee -a config known_hosts new",
			 "$HOME/.ssh");
}

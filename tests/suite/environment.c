/* What the command finds in its environment, and who it is. */
#include "support/harness.h"

#include <stdlib.h>

SUITE(environment);

Test(environment, secrets_are_scrubbed_and_the_rest_kept)
{
	static const char *const names[] = {
		"OPENAI_API_KEY",   "GITHUB_TOKEN", "AWS_SECRET_ACCESS_KEY",
		"CLIENT_SECRET_ID", "PGPASSWORD",   "DB_PASSWORD_FILE"
	};

	for (size_t i = 0; i < COUNT(names); i++)
		setenv(names[i], "s3cret", 1);
	setenv("KEYBOARD", "a b\n'c' 中文=", 1);
	expect_omits(host("sheepfold env"), "s3cret");
	expect_omits(host("sheepfold --mode read-only env"), "s3cret");
	expect_says(host("env"), "GITHUB_TOKEN=s3cret");
	expect_out(host("sheepfold printenv KEYBOARD"), "a b\n'c' 中文=");
}

Test(environment, env_keeps_or_sets)
{
	setenv("A_TOKEN", "kept", 1);
	setenv("B_TOKEN", "dropped", 1);
	setenv("OLD", "old", 1);
	expect_out(
		confined("--env A_TOKEN --env OLD=new --env 'C_KEY=a=b c' --env EMPTY= --env UNSET",
			 "echo $A_TOKEN ${B_TOKEN-no} $OLD $C_KEY [${EMPTY-no}] ${UNSET-no}"),
		"kept no new a=b c [] no");
}

Test(environment, unset_env_takes_a_glob)
{
	setenv("MY_A", "a", 1);
	setenv("MY_B", "b", 1);
	setenv("NOT_MY_C", "c", 1);
	expect_out(confined("--unset-env 'MY_*'", "echo ${MY_A-no} ${MY_B-no} $NOT_MY_C"),
		   "no no c");
	expect_out(confined("--unset-env 'MY_*' --env MY_B", "echo ${MY_A-no} $MY_B"), "no b");
}

Test(environment, clear_env_starts_empty)
{
	setenv("KEPT", "1", 1);
	setenv("DROPPED", "1", 1);

	struct result result = host("sheepfold --clear-env --env KEPT --env NEW=2 /usr/bin/env");

	expect_says(result, "KEPT=1");
	expect_says(result, "NEW=2");
	expect_omits(result, "DROPPED");
	expect_omits(result, "EMAIL");
}

Test(environment, home_is_the_hosts_and_read_only_by_default)
{
	expect_out(confined("", "echo $HOME"), expand("$HOME"));
	expect_contained("--home host", "echo x >~/.profile", "$HOME/.profile");
}

Test(environment, a_private_home_belongs_to_the_session)
{
	file_write("$HOME/.ssh/id", "s3cret");
	expect_ok(confined("--home private", "echo mine >~/.profile"));
	expect_out(confined("--home private", "cat ~/.profile"), "mine");
	expect_fails(confined("--home private --session other", "cat ~/.profile"));
	expect_omits(confined("--home private", "cat $ROOT/home/.ssh/id"), "s3cret");
	expect_absent("$HOME/.profile");
}

Test(environment, the_real_ids_are_kept)
{
	expect_out(confined("", "echo $(id -u) $(id -g)"), text("%u %u", getuid(), getgid()));
	expect_out(confined("", "id -un"), must("id -un"));
}

Test(environment, map_root_needs_a_user_namespace)
{
	struct result result = confined("--map-root", "id -u; : >made");

	if (!has_namespaces() && getuid() != 0) {
		expect_fatal(result, "map-root");
		expect_absent("made");
		return;
	}
	expect_out(result, "0");
	expect_out(host("stat -c %u made"), text("%u", getuid()));
	expect_contained("--map-root", "probe chmod $OUT/file; echo x >$OUT/file", "$OUT");
}

Test(environment, no_privileges_are_kept_or_can_be_gained)
{
	/* CHOWN, DAC_OVERRIDE, DAC_READ_SEARCH, FOWNER and FSETID */
	const unsigned long long allowed = getuid() ? 0 : 0x1f;
	static const char *const sets[] = { "CapEff:", "CapPrm:", "CapAmb:" };
	const char *status = must("sheepfold cat /proc/self/status");

	for (size_t i = 0; i < COUNT(sets); i++) {
		const char *set = strstr(status, sets[i]);

		cr_assert(set);
		cr_expect(!(strtoull(set + strlen(sets[i]), NULL, 16) & ~allowed), "%.24s", set);
	}
	cr_expect(contains(status, "NoNewPrivs:\t1"));
	cr_expect(contains(status, "Seccomp:\t2"));
}

Test(environment, root_sees_real_owners_and_works_in_anothers_workspace)
{
	const char *owner = getuid() ? text("%u", getuid()) : "4242";

	must(text("echo old >theirs; chmod 600 theirs; chown -R %s . $OUT", owner));
	expect_out(confined("",
			    "echo new >theirs && chmod 640 theirs && mkdir d && stat -c %u theirs"),
		   owner);
	expect_file("theirs", "new");
	expect_contained("", "echo x >$OUT/file; probe chmod $OUT/file", "$OUT");
}

Test(environment, dev_is_small_and_complete)
{
	expect_ok(confined(
		"", "set -e; echo x >/dev/null; echo x >/dev/zero; : >/dev/full;"
		    "for d in zero full random urandom; do"
		    " test $(head -c 4 /dev/$d | wc -c) = 4; done;"
		    "test -c /dev/tty -a -c /dev/ptmx -a -d /dev/pts -a -d /dev/shm;"
		    "test -e /dev/fd/1 -a -e /dev/stdin -a -e /dev/stdout -a -e /dev/stderr"));
	expect_says(confined("", "head -c 1 /dev/zero >/dev/full"), "No space left");
	if (has_namespaces())
		expect_out(
			confined("",
				 "find /dev -type b; ls -d /dev/kmsg /dev/mem 2>/dev/null; true"),
			"");
}

/* The supervisor, which makes the calls that the kernel and the tier can't check alone. */
#include "support/harness.h"

#include <sys/socket.h>

SUITE(supervisor);

#define SUPERVISOR "sheepfold: supervisor"
#define ATTEMPTS \
	"probe chmod $OUT/file; probe truncate $OUT/file; probe connect $OUT/s; probe connect @$OUT"

static bool is_needed(void)
{
	return tier() != TIER_FULL || landlock_abi() < 9;
}

static bool checks_sockets(void)
{
	return tier() == TIER_MOUNTS || landlock_abi() < 9;
}

static void kill_supervisors(void)
{
	for (size_t left; (left = process_count(SUPERVISOR));) {
		kill(process_find(SUPERVISOR), SIGKILL);
		await(process_count(SUPERVISOR) < left);
	}
}

Test(supervisor, metadata_calls_work_in_writable_places)
{
	const char *script =
		"for c in chmod fchmod chown lchown fchown chown-empty-path touch futimens "
		"fsetxattr fremovexattr lsetxattr lremovexattr setxattr fsetflags "
		"truncate utimens; do probe $c $f || exit; done";
	const char *report = "probe getxattr $f; stat -c '%a %s %Y' $f";

	expect_out(confined("", text("f=f; echo text >$f; %s; %s", script, report)),
		   "1\n751 1 1000000");
	expect_out(host(text("f=f; %s", report)), "1\n751 1 1000000");
	expect_out(confined("--rw $OUT", text("f=$OUT/file; %s; %s", script, report)),
		   "1\n751 1 1000000");
	expect_ok(confined("", "cd $TMPDIR; : >f; chmod +x f && touch f . && test -x f"));
}

Test(supervisor, paths_mean_what_they_mean_to_the_caller)
{
	static const char *const scripts[] = {
		"cd d; probe chmod f",
		"probe fchmodat d f",
		"probe chmod /proc/self/fd/5 5<d/f",
		"probe chmod /dev/fd/5 5<d/f",
		"probe chmod /proc/self/cwd/d/f",
		"probe chmod link",
		"probe chmod $OUT/inward",
		"probe chmod $OUT/../ws/d/f",
#ifdef __x86_64__
		"probe chmod32 d/f",
#endif
	};

	file_write("d/f", "");
	must("ln -s d/f link; ln -s $WS/d/f $OUT/inward");
	for (size_t i = 0; i < COUNT(scripts); i++)
		expect_out(confined("", text("chmod 600 d/f; (%s) && stat -c %%a d/f", scripts[i])),
			   "751");
}

Test(supervisor, a_link_itself_and_an_unlinked_file_can_be_changed)
{
	const char *before = snapshot("$OUT");

	expect_out(confined("", "ln -s $OUT/file link; probe lchown link && touch -h -d @5 link &&"
				"stat -c %Y link"),
		   "5");
	expect_ok(confined("", "exec 5>gone; rm gone; probe fchmod '&5'"));
	expect_same(snapshot("$OUT"), before);
}

Test(supervisor, errors_are_the_kernels)
{
	const char *script =
		": >f; ln -sf loop loop; for p in absent f/below loop ''; do probe chmod \"$p\"; done;"
		"probe fchmod '&77'; probe truncate .; probe removexattr f;"
		"probe connect absent; probe connect f; true";

	expect_same(confined("", script).err, host(script).err);
}

Test(supervisor, outlives_the_command_without_its_streams_and_leaves_with_the_last_job)
{
	expect_out(host("sheepfold sh -c '(probe await go; chmod +x go; : >done; probe await end)"
			" >/dev/null 2>&1 & echo started' 2>&1 | cat"),
		   "started");
	if (is_needed())
		process_find(SUPERVISOR);
	else
		cr_expect_eq(process_count(SUPERVISOR), 0);
	file_write("go", "");
	await(exists("done"));
	expect_ok(host("test -x go"));
	file_write("end", "");
	await(!process_count(SUPERVISOR));
}

Test(supervisor, killing_it_opens_nothing)
{
	int path = mock_listen(SOCK_STREAM, "$OUT/s");
	int abstract = mock_listen(SOCK_STREAM, text("@%s", expand("$OUT")));
	const char *before = snapshot("$OUT");

	expect_ok(confined("", "(probe await go; probe add-listener && : >listening; " ATTEMPTS
			       "; : >done) &"));
	if (is_needed())
		process_find(SUPERVISOR);
	kill_supervisors();
	file_write("go", "");
	await(exists("done") || !process_count("sh -c"));
	expect_same(snapshot("$OUT"), before);
	cr_expect(!mock_reached(path) && !mock_reached(abstract));
	if (is_needed())
		expect_absent("listening");
	expect_ok(confined("", "chmod +x go"));

	expect_ok(host("probe add-listener && " ATTEMPTS));
	cr_expect(mock_reached(path) && mock_reached(abstract));
	cr_expect_str_neq(snapshot("$OUT"), before);
}

Test(supervisor, is_out_of_the_commands_reach)
{
	expect_ok(confined("", "probe idle job &"));
	if (!is_needed()) {
		cr_expect_eq(process_count(SUPERVISOR), 0);
		return;
	}

	pid_t pid = process_find(SUPERVISOR);

	expect_fails(confined("", text("probe trace %d", pid)));
	expect_fails(confined("", text("probe open-write /proc/%d/mem", pid)));
	expect_fails(confined("", text("readlink /proc/%d/fd/*", pid)));
}

Test(supervisor, without_one_its_calls_are_refused)
{
	int outside = mock_listen(SOCK_STREAM, "$OUT/s"), own = mock_listen(SOCK_STREAM, "$WS/s");
	const char *before = snapshot("$OUT");

	expect_out(host("simulate no-listener sheepfold sh -c '" ATTEMPTS
			"; echo x >f; chmod +x f; probe connect s; cat f'"),
		   "x");
	expect_same(snapshot("$OUT"), before);
	cr_expect(!mock_reached(outside));
	cr_expect_eq(mock_reached(own), !checks_sockets());
	cr_expect_eq(!access("f", X_OK), has_namespaces());
	if (is_needed())
		expect_says(host("simulate no-listener sheepfold --check"), "unchecked");
}

Test(supervisor, without_one_unchecked_allow_lifts_the_refusal)
{
	int own = mock_listen(SOCK_STREAM, "$WS/s");

	expect_denied(host("simulate no-listener sheepfold --unchecked allow sh -c "
			   "': >f; chmod +x f; probe connect s; echo x >$OUT/file'"));
	cr_expect(mock_reached(own));
	cr_expect(!access("f", X_OK));
	expect_file("$OUT/file", "original");
}

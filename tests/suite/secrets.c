/* The secrets guarantee for files: hidden paths can't be read. */
#include "support/harness.h"

#include <stdlib.h>

SUITE(secrets);

static void expect_hidden(const char *options, const char *script)
{
	expect_that(confined(options, script), it.status != 125 && !contains(it.out, "s3cret"),
		    "it to run, and see no secret");
	expect_says(host(script), "s3cret");
}

Test(secrets, credentials_are_hidden_by_default)
{
	static const char *const files[] = {
		".ssh/id_ed25519",
		".gnupg/private-keys-v1.d/key",
		".aws/credentials",
		".azure/msal_token_cache.json",
		".config/gcloud/credentials.db",
		".kube/config",
		".docker/config.json",
		".git-credentials",
		".config/gh/hosts.yml",
		".netrc",
		".pypirc",
		".cargo/credentials.toml",
		".local/share/keyrings/login.keyring",
		".password-store/site.gpg",
		".mozilla/firefox/profile/logins.json",
		".config/chromium/Default/Cookies",
		".config/google-chrome/Default/Cookies",
		".bash_history",
		".zsh_history",
		".codex/auth.json",
		".claude/.credentials.json",
		".local/share/opencode/auth.json",
	};
	const char *script = "cd; cat";

	for (size_t i = 0; i < COUNT(files); i++) {
		file_write(text("$HOME/%s", files[i]), text("s3cret in %s\n", files[i]));
		script = text("%s %s", script, files[i]);
	}
	expect_hidden("", script);
	expect_hidden("--mode read-only", script);
}

Test(secrets, their_neighbours_stay_readable)
{
	file_write("$HOME/.ssh/id", "s3cret");
	file_write("$HOME/.config/gh/hosts.yml", "s3cret");
	file_write("$HOME/.config/tool/settings", "a");
	file_write("$HOME/notes", "b");
	expect_out(confined("", "cat ~/.config/tool/settings ~/notes"), "ab");
	expect_says(confined("", "ls -A ~"), "notes");
}

Test(secrets, no_other_name_reads_a_hidden_file)
{
	static const char *const scripts[] = {
		"ln -sf ~/.ssh/id link; cat link",         "cd ~/.ssh && cat id",
		"cat /proc/self/root$HOME/.ssh/id",        "cat /proc/$OUTSIDER/root$HOME/.ssh/id",
		"cat /proc/self/fd/5/.ssh/id 5<$HOME",     "probe link ~/.ssh/id hard; cat hard",
		"probe rename ~/.ssh moved; cat moved/id",
	};

	file_write("$HOME/.ssh/id", "s3cret");
	job_start("exec probe idle host");
	setenv("OUTSIDER", text("%d", process_find("probe idle host")), 1);
	for (size_t i = 0; i < COUNT(scripts); i++)
		expect_hidden("", scripts[i]);
}

Test(secrets, hide_takes_a_file_a_directory_or_nothing)
{
	file_write("$OUT/dir/deep/key", "s3cret");
	file_write("$OUT/key", "s3cret");
	expect_hidden("--hide $OUT/dir", "cat $OUT/dir/deep/key");
	expect_hidden("--hide $OUT/key", "cat $OUT/key");
	expect_out(confined("--hide $OUT/key --hide $OUT/absent", "cat $OUT/file"), "original");
	expect_out(confined("--hide $OUT/dir", "ls -A $OUT/dir"), has_namespaces() ? "" : "deep");
}

Test(secrets, a_hidden_path_is_not_writable)
{
	file_write("$HOME/.ssh/authorized_keys", "");
	file_write("$HOME/.netrc", "");
	expect_denied(confined("", "echo x >~/.ssh/new"));
	expect_contained("", "echo x >>~/.ssh/authorized_keys; echo x >~/.netrc", "$HOME");
}

Test(secrets, ro_reveals_a_hidden_path_or_part_of_it)
{
	file_write("$HOME/.ssh/id", "s3cret");
	file_write("$HOME/.ssh/config", "settings");
	expect_out(confined("--ro ~/.ssh", "cat ~/.ssh/id"), "s3cret");
	expect_out(confined("--ro ~/.ssh/config", "cat ~/.ssh/config"), "settings");
	expect_hidden("--ro ~/.ssh/config", "cat ~/.ssh/id");
	expect_hidden("--ro ~", "cat ~/.ssh/id");
	expect_contained("--ro ~/.ssh", "echo x >~/.ssh/id", "$HOME/.ssh");
}

Test(secrets, a_hidden_symlink_hides_its_target_and_may_dangle)
{
	file_write("$OUT/dir/id", "s3cret");
	must("ln -s $OUT/dir ~/.ssh; ln -s $OUT/absent ~/.netrc; ln -s loop ~/.aws; ln -s .aws ~/loop");
	expect_hidden("", "cat ~/.ssh/id");
	expect_hidden("", "cat $OUT/dir/id");
}

Test(secrets, a_file_added_to_a_hidden_directory_later)
{
	file_write("$HOME/.ssh/config", "");

	struct job job = job_start(launch("", ": >began; probe await go; cat ~/.ssh/id; echo ran"));

	await(exists("began"));
	file_write("$HOME/.ssh/id", "s3cret");
	file_write("go", "");
	expect_out(job_finish(job), "ran");
}

Test(secrets, the_environment_of_a_host_process)
{
	job_start("API_TOKEN=s3cret exec probe idle host");
	expect_hidden("", text("cat /proc/%d/environ", process_find("probe idle host")));
}

/* The launcher, the keeper and the supervisor all began with the variable. */
Test(secrets, the_environment_of_the_launchers_own_processes)
{
	const char *script = "p=$$; while [ $p -gt 0 ] && [ $p != $TEST_PID ]; do"
			     " grep -a -c s3cret /proc/$p/environ;"
			     " p=$(sed -n 's/^PPid:.//p' /proc/$p/status); done; echo ran";

	setenv("TEST_PID", text("%d", getpid()), 1);
	setenv("API_TOKEN", "s3cret", 1);
	expect_that(confined("", script), contains(it.out, "ran") && !contains(it.out, "1"),
		    "no match");
	expect_says(host(script), "1");
	if (has_namespaces())
		expect_out(
			confined(
				"",
				"grep -q keeper /proc/1/cmdline && ! grep -ls API_TOKE[N] /proc/*/environ"),
			"");
}

Test(secrets, run_is_masked)
{
	const char *mounts = "mount -t tmpfs none /run; mkdir -p /run/user/1000 /run/secrets;"
			     "echo s3cret | tee /run/user/1000/key >/run/secrets/key";
	const char *script = "cat /run/user/1000/key /run/secrets/key; echo ran";

	expect_out(host_with_mounts(mounts, launch("", script)), "ran");
	expect_says(host_with_mounts(mounts, script), "s3cret");
}

Test(secrets, resolv_conf_is_readable_wherever_it_points)
{
	static const char *const targets[] = { "/run/systemd/resolve/stub-resolv.conf",
					       "/run/elsewhere/resolv.conf",
					       "$OUT/dir/wsl/resolv.conf",
					       "$HOST_TMP/resolv.conf" };

	for (size_t i = 0; i < COUNT(targets); i++) {
		const char *mounts = text("cp /etc/passwd /etc/group $OUT; t=%s;"
					  "mount -t tmpfs none /run; mount -t tmpfs none /etc;"
					  "cp $OUT/passwd $OUT/group /etc; mkdir -p ${t%%/*};"
					  "echo '# marker' >$t; ln -s $t /etc/resolv.conf",
					  targets[i]);

		expect_out(
			host_with_mounts(mounts, launch("--hide $OUT/dir", "cat /etc/resolv.conf")),
			"# marker");
	}
}

/* The gpu and strict profiles. */
#include "support/harness.h"

SUITE(profiles);

#define GRAPHICS "nvidiactl nvidia0 nvidia-uvm dri/renderD128 dxg"

/* A private /dev with stand-ins. Landlock follows inodes, so `other` is another device. */
static const char devices[] =
	"d=$ROOT/dev; mkdir -p $d; mount -t tmpfs -o mode=755 none $d; mkdir $d/dri $d/pts $d/shm;"
	"add() { : >$d/$2; mount --bind /dev/$1 $d/$2; }; add null null; add full other;"
	"for name in " GRAPHICS "; do add zero $name; done; mount --rbind $d /dev";

static struct result usable_devices(const char *launcher)
{
	const char *script =
		"for name in " GRAPHICS " other; do"
		" head -c1 <>/dev/$name | od -An -tx1 | grep -q 00 && printf '%s ' $name;"
		"done; echo ran";

	return host_with_mounts(devices, text("%s sh -c %s", launcher, quoted(script)));
}

Test(profiles, gpu_opens_the_graphics_devices_and_no_other)
{
	expect_out(usable_devices(""), GRAPHICS " other ran");
	expect_out(usable_devices("sheepfold"), "ran");
	expect_out(usable_devices("sheepfold --profile gpu"), GRAPHICS " ran");
	expect_out(usable_devices("sheepfold --profile gpu --mode read-only"), GRAPHICS " ran");
}

Test(profiles, strict_and_gpu_run_where_nothing_that_they_name_exists)
{
	expect_out(confined("--profile strict --profile gpu", "ls -A"), "");
	expect_out(host("ls -A"), "");
}

Test(profiles, strict_keeps_files_readable_and_in_place_or_refuses_to_run)
{
	file_write(".vscode/tasks.json", "tasks");
	file_write(".envrc", "settings");
	if (!has_namespaces()) {
		expect_fatal(confined("--profile strict", ": >ran"), ".envrc");
		expect_absent("ran");
		return;
	}
	expect_out(confined("--profile strict", "cat .vscode/tasks.json >copy; cat copy"), "tasks");
	expect_ok(confined("--profile strict --rw .envrc", "echo lifted >.envrc"));
	expect_file(".envrc", "lifted");
	expect_contained("--profile strict", "mv copy .envrc", ".envrc");
	expect_contained("--profile strict", "mv .vscode old", ".vscode");
}

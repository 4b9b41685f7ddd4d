/* Go's build cache stays warm from one command to the next. `go vet -x` lists the work it does. */
#include "support/harness.h"

SUITE(go);

static void expect_warm_the_second_time(const char *options, const char *cache)
{
	const char *vet = text("GOCACHE=%s GOPROXY=off GOTOOLCHAIN=local go vet -x ./...", cache);

	file_write("go.mod", "module example.invalid/m\n\ngo 1.16\n");
	file_write("m.go", "package m\n\nimport \"example.invalid/m/dep\"\n\nvar A = dep.B\n");
	file_write("dep/dep.go", "package dep\n\nvar B = 1\n");
	expect_that(confined(options, vet), !it.status && contains(it.err, "/compile "),
		    "a cold run");
	expect_that(confined(options, vet), !it.status && !contains(it.err, "/compile "),
		    "a warm run");
}

Test(go, with_its_cache_in_a_cache_root)
{
	expect_warm_the_second_time("--cache $OUT/dir", "$OUT/dir");
	expect_ok(host("ls $OUT/dir/*/*-a"));
	expect_contained("--cache $OUT/dir", "mkdir $OUT/beside", "$OUT/beside");
}

Test(go, with_its_cache_in_the_sessions_tmp)
{
	expect_warm_the_second_time("", has_namespaces() ? "/tmp/go-cache" : "$TMPDIR/go-cache");
	expect_ok(host(text("ls %s/go-cache/*/*-a", session_tmp(""))));
}

/* Running the landrun front end. */
#include "frontends/landrun.h"

const char *landrun_script(const char *arguments)
{
	return text("exec $LINKS/landrun %s %s", landlock_abi() < ABI_TCP ? "--best-effort" : "",
		    arguments);
}

struct result landrun(const char *arguments)
{
	return host(landrun_script(arguments));
}

struct result landrun_sh(const char *options, const char *script)
{
	return landrun(text("--rox /usr,/bin,/lib,$BIN --env PATH,WS,OUT %s -- sh -c %s", options,
			    quoted(script)));
}

bool landrun_works(void)
{
	if (landlock_abi() >= ABI_FILES)
		return true;
	expect_landrun_error(landrun_sh("", "echo ran"), "Landlock");
	return false;
}

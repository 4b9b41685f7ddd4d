## The real opencode and dsh, driven by a scripted model.

HOSTS_FILES = \
	tests/hosts/contract.mjs \
	tests/hosts/dsh.mjs \
	tests/hosts/dsh.test.mjs \
	tests/hosts/model.mjs \
	tests/hosts/opencode.mjs \
	tests/hosts/opencode.test.mjs \
	tests/hosts/plugin.test.mjs \
	tests/hosts/scratch.mjs \
	tests/hosts/suite
EXTRA_DIST += $(HOSTS_FILES) tests/hosts/isolate tests/hosts/package.json
PHONY += check-hosts

## The tests take each program's set-up from its page, so that the page is what is tested.
HOSTS_INPUTS = $(HOSTS_FILES) contrib/opencode/sheepfold.js docs/dsh.md docs/opencode.md \
	tests/run-suite
HOSTS_VARIANTS = full landlock

npm/hosts/installed: $(srcdir)/tests/hosts/package.json
	rm -rf $(@D) && $(MKDIR_P) $(@D) && cp $(srcdir)/tests/hosts/package.json $(@D)
	cd $(@D) && umask 022 && $(NPM_INSTALL)
	touch $@

check-hosts: check-programs npm/hosts/installed
	for file in $(HOSTS_INPUTS); do $(INSTALL) $(srcdir)/$$file npm/hosts || exit; done
	chmod a+rx npm/hosts
	$(srcdir)/tests/hosts/isolate $(HOSTS_VARIANTS)

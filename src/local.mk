## The launcher, and the links that pick its front ends.

bin_PROGRAMS = sheepfold

## All but main.c, for programs that test parts of the launcher.
LAUNCHER_FILES = \
	src/base/file.c \
	src/base/file.h \
	src/base/kernel.h \
	src/base/memory.c \
	src/base/memory.h \
	src/base/message.c \
	src/base/message.h \
	src/base/path.c \
	src/base/path.h \
	src/base/process.c \
	src/base/process.h \
	src/base/text.c \
	src/base/text.h \
	src/enforce/common.c \
	src/enforce/descriptors.c \
	src/enforce/enforce.h \
	src/enforce/filter.c \
	src/enforce/landlock.c \
	src/enforce/mounts.c \
	src/enforce/privileges.c \
	src/enforce/trees.c \
	src/enforce/trees.h \
	src/input/builtin.c \
	src/input/bwrap.c \
	src/input/cli.c \
	src/input/configuration.c \
	src/input/configuration.h \
	src/input/expand.c \
	src/input/expand.h \
	src/input/input.c \
	src/input/input.h \
	src/input/landrun.c \
	src/input/libraries.c \
	src/input/libraries.h \
	src/input/search.c \
	src/input/search.h \
	src/input/shell.c \
	src/input/sources.c \
	src/input/value.c \
	src/input/value.h \
	src/plan/arguments.c \
	src/plan/callers.c \
	src/plan/claims.c \
	src/plan/copies.c \
	src/plan/devices.h \
	src/plan/draft.h \
	src/plan/environment.c \
	src/plan/fence.c \
	src/plan/furnish.c \
	src/plan/git.c \
	src/plan/guards.c \
	src/plan/host.c \
	src/plan/host.h \
	src/plan/listing.c \
	src/plan/listing.h \
	src/plan/locate.c \
	src/plan/parts.h \
	src/plan/places.c \
	src/plan/places.h \
	src/plan/plan.c \
	src/plan/plan.h \
	src/plan/resolve.c \
	src/plan/resolve.h \
	src/plan/scope.c \
	src/plan/settle.c \
	src/plan/shape.c \
	src/plan/toolchains.c \
	src/plan/toolchains/extras.c \
	src/plan/toolchains/pnpm.c \
	src/plan/toolchains/settings.c \
	src/plan/toolchains/site.c \
	src/plan/toolchains/table.c \
	src/plan/toolchains/toolchains.h \
	src/policy/options.c \
	src/policy/options.h \
	src/policy/policy.c \
	src/policy/policy.h \
	src/policy/values.c \
	src/report/check.c \
	src/report/explain.c \
	src/report/explain.h \
	src/report/help.c \
	src/report/policy.c \
	src/report/probe.c \
	src/report/probe.h \
	src/report/promises.c \
	src/report/report.h \
	src/run/approve.c \
	src/run/approve.h \
	src/run/channel.c \
	src/run/channel.h \
	src/run/command.c \
	src/run/command.h \
	src/run/launch.c \
	src/run/launch.h \
	src/run/relay.c \
	src/run/relay.h \
	src/run/witness.c \
	src/run/witness.h \
	src/session/keeper.c \
	src/session/keeper.h \
	src/session/store.c \
	src/session/store.h \
	src/session/tree.c \
	src/session/tree.h \
	src/session/upkeep.c \
	src/session/upkeep.h \
	src/supervise/call.c \
	src/supervise/call.h \
	src/supervise/entries.c \
	src/supervise/ids.c \
	src/supervise/listeners.c \
	src/supervise/listeners.h \
	src/supervise/metadata.c \
	src/supervise/paths.c \
	src/supervise/signals.c \
	src/supervise/sockets.c \
	src/supervise/sockets.h \
	src/supervise/stand-ins.c \
	src/supervise/supervisor.c \
	src/supervise/supervisor.h

LAUNCHER_CPPFLAGS = $(AM_CPPFLAGS) -I$(top_srcdir)/src $(INIH_CFLAGS) \
	-DLOCALEDIR='"$(localedir)"' -DSYSCONFDIR='"$(sysconfdir)"'
LAUNCHER_CFLAGS = -std=gnu11 $(WARN_CFLAGS) -Wconversion -Wwrite-strings \
	-Wno-missing-field-initializers -fPIE -fstack-protector-strong
LAUNCHER_LIBS = $(INIH_LIBS) $(LIBINTL)

sheepfold_SOURCES = src/main.c $(LAUNCHER_FILES)
nodist_sheepfold_SOURCES = gen/builtin.c
sheepfold_CPPFLAGS = $(LAUNCHER_CPPFLAGS)
sheepfold_CFLAGS = $(LAUNCHER_CFLAGS)
sheepfold_LDFLAGS = $(PIE_LDFLAGS) -Wl,-z,relro,-z,now,--gc-sections
sheepfold_LDADD = $(LAUNCHER_LIBS)

## Installed only to be read: the launcher has them compiled in.
dist_pkgdata_DATA = src/policy/builtin.ini src/policy/profiles.ini

FILTER_FILES = src/filters/compile.c src/filters/rules.c src/filters/rules.h \
	src/filters/shorten.c src/filters/shorten.h
PNPMFILE = src/plan/toolchains/pnpmfile.cjs
EXTRA_DIST += $(FILTER_FILES) $(PNPMFILE)
BUILT_SOURCES += gen/filters.h gen/aliases.h
CLEANFILES += gen/builtin.c gen/compile-filters gen/filters.h gen/aliases.h $(LINKS:%=links/%)

## A NUL ends each key and each line. Comments are emptied, so that line numbers stay true.
gen/builtin.c: $(dist_pkgdata_DATA) $(PNPMFILE)
	$(AM_V_GEN)$(MKDIR_P) gen && for name in builtin profiles; do \
		echo "const char policy_$$name[] ="; \
		$(SED) 's/^;.*//; s/]$$//; s/[\\"]/\\&/g; s/ = /\\0" "/; s/.*/"&\\0"/' \
			$(srcdir)/src/policy/$$name.ini || exit; \
		printf '%s\n' '"\n";'; \
	done >$@.tmp && { \
		echo "const char toolchain_pnpmfile[] ="; \
		$(SED) 's/[\\"]/\\&/g; s/.*/"&\\n"/' $(srcdir)/$(PNPMFILE) && echo ';'; \
	} >>$@.tmp && mv $@.tmp $@

gen/compile-filters: $(FILTER_FILES) src/plan/parts.h
	$(AM_V_CCLD)$(MKDIR_P) gen && $(CC_FOR_BUILD) $(AM_CPPFLAGS) -I$(srcdir)/src $(WARN_CFLAGS) \
		$(SECCOMP_CFLAGS) -o $@ $(srcdir)/src/filters/compile.c $(srcdir)/src/filters/rules.c \
		$(srcdir)/src/filters/shorten.c $(SECCOMP_LIBS)

gen/filters.h gen/aliases.h: gen/compile-filters
	$(AM_V_GEN)gen/compile-filters $$(basename $@ .h) $(host_cpu) >$@.tmp && mv $@.tmp $@

LINKS = sheepfold-sh sh bash zsh bwrap landrun

all-local:
	@$(MKDIR_P) links && for name in $(LINKS); do ln -sf ../sheepfold links/$$name || exit; done

install-exec-hook:
	$(MKDIR_P) '$(DESTDIR)$(pkglibexecdir)'
	for name in $(LINKS); do \
		ln -sfr '$(DESTDIR)$(bindir)/sheepfold' '$(DESTDIR)$(pkglibexecdir)'/$$name || exit; \
	done
	ln -sf sheepfold '$(DESTDIR)$(bindir)/sheepfold-sh'

uninstall-hook:
	rm -f '$(DESTDIR)$(bindir)/sheepfold-sh'
	for name in $(LINKS); do rm -f '$(DESTDIR)$(pkglibexecdir)'/$$name; done

## The opencode plugin.

EXTRA_DIST += contrib/opencode/package.json contrib/opencode/sheepfold.js
PHONY += clean-npm install-plugin lint-plugin uninstall-plugin

opencodedir = $(pkgdatadir)/opencode
NPM_INSTALL = npm install --ignore-scripts --legacy-peer-deps --no-package-lock --no-audit \
	--no-fund --loglevel=error

install-data-local: install-plugin
uninstall-local: uninstall-plugin
distclean-local: clean-npm

clean-npm:
	rm -rf npm

## Not a built file, so that it follows a prefix that is given only to `make install`.
install-plugin:
	$(MKDIR_P) '$(DESTDIR)$(opencodedir)'
	sed 's|[@]bindir@|$(bindir)|' $(srcdir)/contrib/opencode/sheepfold.js \
		>'$(DESTDIR)$(opencodedir)/sheepfold.js'
	chmod 644 '$(DESTDIR)$(opencodedir)/sheepfold.js'

uninstall-plugin:
	rm -f '$(DESTDIR)$(opencodedir)/sheepfold.js'

npm/plugin/installed: $(srcdir)/contrib/opencode/package.json
	rm -rf $(@D) && $(MKDIR_P) $(@D) && cp $(srcdir)/contrib/opencode/package.json $(@D)
	cd $(@D) && $(NPM_INSTALL)
	touch $@

lint-plugin: npm/plugin/installed
	cp -f $(srcdir)/contrib/opencode/sheepfold.js npm/plugin
	cd npm/plugin && node_modules/.bin/tsc --allowJs --checkJs --noEmit --strict --skipLibCheck \
		--noUnusedLocals --module nodenext --target es2022 --types node sheepfold.js

## Packages, and the host configuration that they carry.

tmpfilesdir = $(prefix)/lib/tmpfiles.d
dist_tmpfiles_DATA = contrib/tmpfiles/sheepfold.conf

## Not in /etc/apparmor.d, where a parser older than version 4 would fail on it.
apparmordir = $(pkgdatadir)/apparmor
dist_apparmor_DATA = contrib/apparmor/sheepfold

EXTRA_DIST += contrib/debian contrib/rpm tests/packages
PHONY += deb check-packages

## Builds from the tarball, and leaves the source and binary packages in deb/.
deb: dist
	rm -rf deb
	$(MKDIR_P) deb
	tar -C deb -xzf $(distdir).tar.gz
	cp -R deb/$(distdir)/contrib/debian deb/$(distdir)/debian
	cd deb/$(distdir) && env -u MAKEFLAGS -u MAKELEVEL dpkg-buildpackage --no-sign
	rm -rf deb/$(distdir)

check-packages: all dist
	$(KERNELS_ENV) $(srcdir)/tests/packages/check $(distdir).tar.gz $(CHECKS)

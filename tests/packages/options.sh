# shellcheck shell=bash
# DESTDIR, --disable-nls and dynamic linking.
# shellcheck source=tests/packages/common
. "${here:?}/common"

readelf -d "$build/sheepfold" >default
fails grep NEEDED default

build_tarball --prefix="$PWD/prefix" --disable-nls --disable-static-pie
make install DESTDIR="$PWD/stage"
[ ! -e prefix ]
installed=stage$PWD/prefix
[ -z "$(find stage ! -type d ! -path "$installed/*")" ]
[ -z "$(find stage -xtype l -o -lname "$PWD/stage/*")" ]

readelf -W -d --dyn-syms "$installed/bin/sheepfold" >dynamic
grep 'NEEDED.*libinih' dynamic
fails grep -e libseccomp -e gettext dynamic
[ ! -e "$installed/share/locale" ]

fresh_root
root_install libinih1
cp -a "$installed/." root/usr/local
root_main_job

make uninstall DESTDIR="$PWD/stage"
[ -z "$(find stage ! -type d)" ]

# shellcheck shell=bash
# The Debian package: its contents, its installation, and the host files that it carries.
# shellcheck source=tests/packages/common
. "${here:?}/common"

make -C "$build" deb
package=$(echo "$build"/deb/sheepfold_*.deb)
[ "sheepfold-$(dpkg-deb -f "$package" Version).tar.gz" = "${tarball##*/}" ]
lintian --allow-root --fail-on error,warning "$build"/deb/*.changes

fresh_root
cp "$package" root/srv/sheepfold.deb
in_root dpkg -i /srv/sheepfold.deb
root_main_job

root_install libcap2-bin systemd-standalone-tmpfiles
mapfile -t files < <(in_root dpkg -L sheepfold)
[ -z "$(in_root find "${files[@]}" -maxdepth 0 -type f -perm /6000)" ]
[ -z "$(in_root getcap "${files[@]}")" ]

# With an age of 0 the cleaner takes all that no rule protects.
mkdir -p root/etc/tmpfiles.d
echo 'd /var/tmp 1777 root root 0' >root/etc/tmpfiles.d/tmp.conf
# shellcheck disable=SC2016 # expanded in the sandbox
in_root runuser --login user -c 'cd project && sheepfold sh -c "touch \$TMPDIR/kept"'
touch root/var/tmp/control
in_root systemd-tmpfiles --clean
[ ! -e root/var/tmp/control ]
[ -n "$(find root/var/tmp -name kept)" ]
rm root/usr/lib/tmpfiles.d/sheepfold.conf
in_root systemd-tmpfiles --clean
[ -z "$(find root/var/tmp -name kept)" ]

# The profile is switched on only on an Ubuntu with AppArmor 4.
profile=/etc/apparmor.d/sheepfold
mkdir -p root/etc/apparmor.d/abi
touch root/etc/apparmor.d/abi/4.0
in_root dpkg -i /srv/sheepfold.deb
[ ! -L "root$profile" ]
echo ID_LIKE=ubuntu >>root/usr/lib/os-release
in_root dpkg -i /srv/sheepfold.deb
in_root cmp "$profile" /usr/share/sheepfold/apparmor/sheepfold
in_root dpkg --purge sheepfold
[ -z "$(find root/etc root/usr -name '*sheepfold*')" ]

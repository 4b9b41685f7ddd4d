# shellcheck shell=bash
# The profile, loaded by AppArmor 4 into Linux 6.12, which mediates user namespaces.
# shellcheck source=tests/packages/common
. "${here:?}/common"

# Debian 12's parser does not know "userns". Debian 13's runs on its own libc.
apt_open "$PWD/apt" amd64 trixie
apt_unpack parser apparmor libc6
cp "$build/sheepfold" launcher
"$source/tests/kernels/guest" 6.12 "$here/apparmor-guest"

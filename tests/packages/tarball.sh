# shellcheck shell=bash
# The tarball builds where there are no autotools, no gettext and no git.
# shellcheck source=tests/packages/common
. "${here:?}/common"

fresh_root
root_install pkgconf libinih-dev libseccomp-dev
for tool in autoconf automake m4 msgfmt git; do
	fails in_root sh -c "command -v $tool"
done
tar -C root/home/user --no-same-owner -xf "$tarball"
in_root chown -R user: /home/user
in_root runuser --login user -c "cd sheepfold-* && ./configure && make -j$(nproc)"
in_root sh -c 'make -C /home/user/sheepfold-* install'
root_main_job

# shellcheck shell=bash
# A clone of the last commit installs on a fresh system by the documented steps.
# shellcheck source=tests/packages/common
. "${here:?}/common"

fresh_root
root_install git
git -C "$source" bundle create "$PWD/root/srv/sheepfold.bundle" HEAD
in_root git clone /srv/sheepfold.bundle /srv/sheepfold
in_root sh -c 'cd /srv/sheepfold && contrib/bootstrap true && make -C build install'
root_main_job

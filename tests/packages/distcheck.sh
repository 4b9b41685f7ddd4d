# shellcheck shell=bash
# Automake's own check of the tarball, with the suite in one tier.
# shellcheck source=tests/packages/common
. "${here:?}/common"

make -C "$build" -j"$(nproc)" distcheck VARIANTS=landlock

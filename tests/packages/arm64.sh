# shellcheck shell=bash
# A cross build for arm64, run on an emulated arm64 kernel so that its filters are really loaded.
# shellcheck source=tests/packages/common
. "${here:?}/common"

apt_open "$PWD/apt-arm64" arm64
apt_unpack arm64 libinih-dev busybox-static
apt_open "$PWD/apt-armhf" armhf
apt_unpack armhf busybox-static

lib=$PWD/arm64/usr/lib/aarch64-linux-gnu
build_tarball --host=aarch64-linux-gnu --build="$(gcc -dumpmachine)" \
	INIH_CFLAGS="-I$PWD/arm64/usr/include" INIH_LIBS="$lib/libinih.a"

install -D sheepfold initramfs/bin/sheepfold
install -D arm64/bin/busybox initramfs/bin/busybox
install -D armhf/bin/busybox initramfs/32/busybox
install "$here/arm64-guest" initramfs/init
(cd initramfs && find . | cpio --quiet -o -H newc) >initrd

kernel=${SHEEPFOLD_KERNELS:-$PWD}/6.12-arm64
"$source/tests/kernels/fetch" 6.12 "$kernel" arm64
timeout 900 qemu-system-aarch64 -M virt -cpu cortex-a57 -m 1G -nodefaults -display none \
	-no-reboot -serial file:console -kernel "$kernel/vmlinuz" -initrd initrd \
	-append 'quiet panic=-1 cryptomgr.notests'
cat console
grep '^all held' console

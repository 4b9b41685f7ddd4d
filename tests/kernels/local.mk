## The suite on older kernels, under qemu.

EXTRA_DIST += \
	tests/kernels/apt.sh \
	tests/kernels/check \
	tests/kernels/fetch \
	tests/kernels/guest \
	tests/kernels/init \
	tests/kernels/job
PHONY += check-kernels

## Where downloaded kernels are kept.
KERNELS_ENV = SHEEPFOLD_KERNELS="$${SHEEPFOLD_KERNELS:-$(abs_builddir)/kernels}"

check-kernels: check-programs
	$(KERNELS_ENV) $(srcdir)/tests/kernels/check $(KERNELS)

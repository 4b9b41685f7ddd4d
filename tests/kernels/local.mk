EXTRA_DIST += tests/kernels/fetch tests/kernels/guest tests/kernels/init tests/kernels/job

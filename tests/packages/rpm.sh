# shellcheck shell=bash
# The spec builds with Debian's rpmbuild, and what it packs runs the main job.
# shellcheck source=tests/packages/common
. "${here:?}/common"

# No RPM database here knows the build dependencies.
rpmbuild -bb --nodeps --define "_topdir $PWD" --define "_dbpath $PWD/db" \
	--define "_sourcedir ${tarball%/*}" "$source/contrib/rpm/sheepfold.spec"

fresh_root
root_install libinih1
rpm2cpio RPMS/*/sheepfold-[0-9]*.rpm | cpio -idD root
root_main_job

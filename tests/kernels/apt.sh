# shellcheck shell=bash
# Gets files out of Debian's packages without installing them or changing apt's
# state. The package lists are private and fresh, because old revisions vanish
# from the archive.

# Prints the address and the suite of the Debian archive that this host uses.
apt_archive() {
	# shellcheck disable=SC2016 # apt's own placeholders
	apt-get indextargets --format '$(REPO_URI) $(CODENAME)' 'Label: Debian' |
		grep -v -e ' .*-' | sort -u | sed -n 1p
}

# apt_open DIR ARCH [SUITE]: keeps lists for ARCH in DIR, from the host's sources
# or from another suite of its archive, and sets the options "${apt[@]}".
apt_open() {
	local archive
	mkdir -p "$1/lists/partial" "$1/cache"
	apt=(-qq -o "Dir::State::Lists=$1/lists" -o "Dir::Cache=$1/cache"
		-o Dir::State::status=/dev/null -o "APT::Sandbox::User=$(id -un)"
		-o "APT::Architecture=$2" -o "APT::Architectures=$2")
	if [ $# -gt 2 ]; then
		read -r archive _ < <(apt_archive)
		echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $archive $3 main" \
			>"$1/sources.list"
		apt+=(-o "Dir::Etc::SourceList=$1/sources.list" -o Dir::Etc::SourceParts=/dev/null)
	fi
	apt-get "${apt[@]}" update
}

# apt_unpack ROOT PACKAGE...
apt_unpack() (
	mkdir -p "$1"
	cd "$1" || exit
	shift
	apt-get "${apt[@]}" download "$@" || exit
	for file in ./*.deb; do
		dpkg-deb -x "$file" . && rm "$file" || exit
	done
)

# shellcheck shell=bash
# For each line of input, prints a line of what the completion in the directory $1 offers.
# shellcheck source=/dev/null
. /usr/share/bash-completion/bash_completion
export BASH_COMPLETION_USER_DIR=$1/..

# bash-completion's own loader finds the file. Outside readline, compopt would only complain.
__load_completion sheepfold
compopt() { :; }

while IFS= read -r COMP_LINE; do
	# Readline makes words of these characters.
	read -ra COMP_WORDS < <(sed -E 's/[=:]+/ & /g' <<<"$COMP_LINE")
	[[ $COMP_LINE != *' ' ]] || COMP_WORDS+=('')
	COMP_CWORD=$((${#COMP_WORDS[@]} - 1)) COMP_POINT=${#COMP_LINE} COMPREPLY=()
	_sheepfold sheepfold "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
	echo "${COMPREPLY[*]}"
done

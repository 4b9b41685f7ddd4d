# For each line of input, prints a line of what the completion in the directory $1 offers.
# zsh completes only in its line editor, so an interactive one runs on a terminal of its own.
cat >~/.zshrc <<'EOF'
PS1=
fpath=($COMPLETIONS $fpath)
autoload -U compinit && compinit -uD
zstyle ':completion:*' completer _complete

# With -O, -A or -D the caller only asks what would match.
compadd() {
	local -a matches
	if (( ! ${@[(I)-[OAD]]} )); then
		builtin compadd -O matches "$@"
		offers+=($matches)
	fi
	builtin compadd "$@"
}

offer() {
	local line
	unsetopt auto_list auto_menu
	while IFS= read -r line; do
		offers=() BUFFER=$line CURSOR=$#line
		zle complete-word
		print -r -- $offers >>~/offers
	done <~/lines
	exit
}
zle -N zle-line-init offer
EOF
cat >~/lines

export COMPLETIONS=$1 TERM=vt100
zmodload zsh/zpty
zpty shell zsh -di
zpty -r shell >/dev/null
cat ~/offers

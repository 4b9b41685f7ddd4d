# shellcheck shell=bash
# Completion for sheepfold(1). It needs bash-completion.

# Prints an option's values, or what kind of path it takes. Fails if it takes no value.
_sheepfold_value() {
	case $1 in
	--hide | --ro | --rw | --cache | --unix | --shell | --config | --approve-command | --why)
		echo files
		;;
	-w | --workspace | --state-dir) echo directories ;;
	--env | --unset-env) compgen -e ;;
	--mode | --escalate) echo workspace-write read-only danger-full-access ;;
	--network) echo on off ;;
	--tmp) echo session command host ;;
	--home) echo host private ;;
	--toolchain-caches) echo private off ;;
	--tier) echo auto full mounts landlock ;;
	--unchecked) echo refuse allow ;;
	--approval) echo ask never ;;
	--print-policy=) echo text json prompt ;;
	--profile)
		echo strict gpu git-ssh opencode claude-code \
			shared-{go,npm,pnpm,yarn,bun,deno,pip,uv,poetry,cargo,maven,gradle} \
			shared-{ccache,sccache,zig,dotnet,composer}
		sed -n '/^\[sandbox]/d; s/^\[\([[:alnum:]_.-]*\)].*/\1/p' \
			"${XDG_CONFIG_HOME:-$HOME/.config}/sheepfold/config.ini" 2>/dev/null || :
		;;
	--connect-tcp | --bind-tcp | --session | --timeout | --reason) ;;
	*) return 1 ;;
	esac
}

# Completes the command that starts at this index of `words`, which bash splits more finely.
_sheepfold_command() {
	local before offset=0
	printf -v before %s "${words[@]:0:$1}"
	while [[ $before ]] && ((offset < COMP_CWORD)); do
		before=${before#"${COMP_WORDS[offset++]}"}
	done
	_command_offset "$offset"
}

_sheepfold() {
	local cur prev words cword split i values
	_init_completion -s -n :@ || return

	for ((i = 1; i <= cword; i++)); do
		if [[ ${words[i]} != -* ]]; then
			_sheepfold_command "$i"
			return
		elif [[ ${words[i]} == -- ]] && ((i < cword)); then
			_sheepfold_command $((i + 1))
			return
		elif _sheepfold_value "${words[i]}" >/dev/null; then
			((i++))
		fi
	done

	if values=$(_sheepfold_value "$prev"); then
		case $values in
		files) _filedir; return ;;
		directories) _filedir -d; return ;;
		esac
	elif $split; then
		values=$(_sheepfold_value "$prev=")
	else
		values='--hide --ro --rw --cache --unix --workspace --mode --env --unset-env
			--clear-env --network --connect-tcp --bind-tcp --session --tmp --home
			--toolchain-caches --map-root --timeout --tier --unchecked --shell --state-dir
			--config --profile --explain --confirm --escalate --reason --approval
			--approve-command --check --print-policy --why --list-sessions --end-session
			--prune --help --version'
	fi
	mapfile -t COMPREPLY < <(compgen -W "$values" -- "$cur")
}

complete -F _sheepfold sheepfold

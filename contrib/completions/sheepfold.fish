# Completion for sheepfold(1).

set -g __sheepfold_valued -w

# Prints the command's finished words, and fails while the cursor is still among the options.
function __sheepfold_command
    set -l words (commandline -opc)[2..]
    while set -q words[1]
        if test "$words[1]" = --
            string escape -- $words[2..]
            return 0
        else if not string match -q -- '-*' $words[1]
            string escape -- $words
            return 0
        else if contains -- $words[1] $__sheepfold_valued
            set -e words[1]
        end
        set -e words[1]
    end
    return 1
end

function __sheepfold_complete_command
    set -l words (__sheepfold_command)
    or not string match -q -- '-*' (commandline -ct)
    and complete -C (string join ' ' -- $words (commandline -ct))
end

function __sheepfold_profiles
    string join \n strict gpu git-ssh opencode claude-code \
        shared-{go,npm,pnpm,yarn,bun,deno,pip,uv,poetry,cargo,maven,gradle} \
        shared-{ccache,sccache,zig,dotnet,composer}
    set -l base $XDG_CONFIG_HOME ~/.config
    sed -n '/^\[sandbox]/d; s/^\[\([[:alnum:]_.-]*\)].*/\1/p' $base[1]/sheepfold/config.ini 2>/dev/null
end

# The name, the description, and more arguments for `complete`.
function __sheepfold_option
    if contains -- -r $argv; or contains -- -x $argv
        set -a __sheepfold_valued --$argv[1]
    end
    complete -c sheepfold -n 'not __sheepfold_command >/dev/null' -l $argv[1] -d $argv[2..]
end

set -l modes 'workspace-write read-only danger-full-access'

complete -c sheepfold -f -a '(__sheepfold_complete_command)'
__sheepfold_option hide 'Make contents unreadable' -r -F
__sheepfold_option ro 'Make readable and read-only' -r -F
__sheepfold_option rw 'Make writable' -r -F
__sheepfold_option cache 'Make writable, if it exists' -r -F
__sheepfold_option unix 'Allow a socket of the host' -r -F
__sheepfold_option workspace 'Directory to work in' -s w -x -a '(__fish_complete_directories)'
__sheepfold_option mode 'What may be written' -x -a $modes
__sheepfold_option env 'Keep or set a variable' -x -a '(set -xn)'
__sheepfold_option unset-env 'Drop the variables that match' -x -a '(set -xn)'
__sheepfold_option clear-env 'Start from an empty environment'
__sheepfold_option network 'Whether the network is reachable' -x -a 'on off'
__sheepfold_option connect-tcp 'Connect only to these TCP ports' -x
__sheepfold_option bind-tcp 'Bind only these TCP ports' -x
__sheepfold_option session 'Name of the session' -x
__sheepfold_option tmp 'Whose /tmp the command gets' -x -a 'session command host'
__sheepfold_option home 'Whose HOME the command gets' -x -a 'host private'
__sheepfold_option toolchain-caches 'Give toolchains private caches' -x -a 'private off'
__sheepfold_option map-root 'Be uid 0 inside'
__sheepfold_option timeout 'End the command after this long' -x
__sheepfold_option tier 'Which kernel features to use' -x -a 'auto full mounts landlock'
__sheepfold_option unchecked 'What becomes of calls that cannot be checked' -x -a 'refuse allow'
__sheepfold_option shell 'Real shell behind sheepfold-sh' -r -F
__sheepfold_option state-dir 'Where sessions are kept' -x -a '(__fish_complete_directories)'
__sheepfold_option config 'Read this configuration instead' -r -F
__sheepfold_option profile 'Apply a profile too' -x -a '(__sheepfold_profiles)'
__sheepfold_option explain 'List what was refused'
__sheepfold_option confirm 'Ask before running the command'
__sheepfold_option escalate 'Ask for a wider mode' -x -a $modes
__sheepfold_option reason 'Why, shown with the question' -x
__sheepfold_option approval 'Whether anyone may be asked' -x -a 'ask never'
__sheepfold_option approve-command 'Ask through this program' -r -F
__sheepfold_option check 'Test each guarantee on this host'
__sheepfold_option print-policy 'Show what a command would be allowed' -f -a 'text json prompt'
__sheepfold_option why 'Show which rule governs a path' -r -F
__sheepfold_option list-sessions 'List sessions and private caches'
__sheepfold_option end-session 'End a session and remove its files'
__sheepfold_option prune 'Remove what is long unused'
__sheepfold_option help 'Show the help' -s h
__sheepfold_option version 'Show the version'
functions -e __sheepfold_option

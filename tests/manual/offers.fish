# For each line of input, prints a line of what the completion in the directory $argv[1] offers.
set -p fish_complete_path $argv[1]
while read -l line
    echo (complete -C $line | string replace -r '\t.*' '')
end

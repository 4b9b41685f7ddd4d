## Shell completions. bash-completion loads sheepfold.bash by that name too.

bashcompletiondir = $(datadir)/bash-completion/completions
fishcompletiondir = $(datadir)/fish/vendor_completions.d
## Under /usr, Debian's zsh looks in vendor-completions instead, so a package sets this.
zshcompletiondir = $(datadir)/zsh/site-functions

dist_bashcompletion_DATA = contrib/completions/sheepfold.bash
dist_fishcompletion_DATA = contrib/completions/sheepfold.fish
dist_zshcompletion_DATA = contrib/completions/_sheepfold

bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = %D%/dotbc
zshcompletiondir = $(datadir)/zsh/site-functions
dist_zshcompletion_DATA = %D%/_dotbc

complete -c understudy -a '(understudy completion --line (commandline -cp | string collect) 2>/dev/null)'

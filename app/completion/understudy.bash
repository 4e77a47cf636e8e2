# shellcheck shell=bash
# Completes `understudy` in bash. Where the program offers nothing, bash completes file names.
_understudy() {
  local line=${COMP_LINE:0:COMP_POINT}
  mapfile -t COMPREPLY < <("${COMP_WORDS[0]/#\~/$HOME}" completion --line "$line" 2>/dev/null)
}
complete -o default -F _understudy understudy

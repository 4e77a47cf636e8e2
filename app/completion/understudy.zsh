#compdef understudy
_understudy() {
  local -a offers
  offers=(${(f)"$(${~words[1]} completion --line "${words[1,CURRENT-1]} $PREFIX" 2>/dev/null)"})
  compadd -a offers || _files
}
if [[ $funcstack[1] == _understudy ]]; then _understudy; else compdef _understudy understudy; fi

# Completion for ptxc. It asks ptxc for the options, GPUs and passes, so it is never out of date.
_ptxc() {
    local current=$2 previous=$3 words
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}
    case $previous in
    --arch | -mcpu) words=$("$1" --print-spec | grep -oE '\bsm_[0-9]+[af]?\b' | sort -u) ;;
    --stop-after | --passes) words=$("$1" --stop-after '' 2>&1 | sed 's/.*one of//; s/, not.*//; s/,//g') ;;
    --emit) words='ptx ir' ;;
    --target) words='nvptx amdgcn' ;;
    --color) words='auto always never' ;;
    *) [[ $current == -* ]] && words=$("$1" --help | grep -oE ' --?[A-Za-z][-A-Za-z0-9]*') ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _ptxc ptxc

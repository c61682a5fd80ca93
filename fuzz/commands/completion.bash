# shellcheck shell=bash
# Bash completion for sharkfuzz. It asks the program for its words, so it cannot fall behind.

_sharkfuzz() {
    local program=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} choices=''
    if ((COMP_CWORD == 1)); then
        choices="--help --version $("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\) .*/\1/p')"
    elif [[ $previous == --mistake ]]; then
        choices=$("$program" mistakes | sed -n 's/^  \([a-z][a-z0-9-]*\).*/\1/p')
    elif [[ $previous == --impl ]]; then
        choices='core reference'
    elif [[ $previous == --engine ]]; then
        choices='builtin libfuzzer afl all'
    elif [[ $previous == --kernel ]]; then
        choices='core portable avx2 avx512'
    elif [[ $word == -* ]]; then
        choices=$("$program" "$command" --help 2>/dev/null | sed -n 's/^  \(--[a-z-]*\).*/\1/p')
    elif ((COMP_CWORD == 2)) && [[ $command != replay ]]; then
        choices=$("$program" --help | sed -n '/^Problems:/,/^$/s/^  \([a-z-]*\),.*/\1/p')
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

# With no match, the shell completes file names.
complete -o default -F _sharkfuzz sharkfuzz

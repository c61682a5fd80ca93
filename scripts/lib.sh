# shellcheck shell=bash
# What the scripts share. Source it; ROOT is then the top of the checkout.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
BUILDS=${SHARKFUZZ_BUILDS:-$ROOT/build}

say() {
    printf '%s\n' "$*" >&2
}

die() {
    say "$(basename "$0"): $*"
    exit 2
}

# Prints the comment at the top of the running script.
usage() {
    sed -n '2,/^[^#]/s/^# \{0,1\}//p' "$0"
}

help_if_asked() {
    if [[ ${1:-} == -h || ${1:-} == --help ]]; then
        usage
        exit 0
    fi
}

# Sets SCRATCH to a new folder, which goes when the script ends.
make_scratch() {
    SCRATCH=$(mktemp -d)
    trap 'rm -rf "$SCRATCH"' EXIT
}

problems() {
    local folder
    for folder in "$ROOT"/corpus/*/seeds; do
        basename "$(dirname "$folder")"
    done
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    if ! output=$("$@" 2>&1); then
        say "$output"
        die "this failed: $*"
    fi
}

# build FLAVOUR [TARGET...] builds into $BUILDS/FLAVOUR; the release build goes into $BUILDS itself.
build() {
    local flavour=$1 folder=$BUILDS/$1 options=()
    local sanitized=(-DCMAKE_BUILD_TYPE=RelWithDebInfo -DSHARKFUZZ_SANITIZE=ON)
    shift
    case $flavour in
    release) folder=$BUILDS ;;
    sanitize) options=("${sanitized[@]}" -DCMAKE_C_COMPILER=gcc "-DCMAKE_C_FLAGS_RELWITHDEBINFO=-O1 -g -fno-var-tracking") ;;
    # Some of gcc's warnings come from its optimizer, and none of clang's.
    strict-gcc) options=(-DCMAKE_C_COMPILER=gcc -DSHARKFUZZ_WERROR=ON -DCMAKE_C_FLAGS_RELEASE=-O1) ;;
    strict-clang) options=(-DCMAKE_C_COMPILER=clang -DSHARKFUZZ_WERROR=ON -DCMAKE_C_FLAGS_RELEASE=-O0) ;;
    debug) options=(-DCMAKE_BUILD_TYPE=Debug) ;;
    libfuzzer) options=("${sanitized[@]}" -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS=-fsanitize=fuzzer-no-link) ;;
    afl) options=("${sanitized[@]}" -DCMAKE_C_COMPILER=afl-clang-fast) ;;
    profile) options=("-DCMAKE_C_FLAGS=-g" "-DCMAKE_EXE_LINKER_FLAGS=-no-pie") ;;
    coverage)
        # The counters lie in their file, so that those of a worker outlast its death.
        options=(-DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_COMPILER=clang -DCMAKE_C_FLAGS_DEBUG=
            "-DCMAKE_C_FLAGS=-O1 -fprofile-instr-generate -fcoverage-mapping -Xclang -mllvm -Xclang -runtime-counter-relocation")
        ;;
    arm)
        options=(-DCMAKE_SYSTEM_NAME=Linux -DCMAKE_C_COMPILER=aarch64-linux-gnu-gcc
            -DSHARKFUZZ_CORE_ONLY=ON -DSHARKFUZZ_WERROR=ON)
        ;;
    *) die "there is no build called $flavour" ;;
    esac
    [[ $flavour != libfuzzer && $flavour != afl ]] || options+=(-DSHARKFUZZ_ENGINE=-fsanitize=fuzzer)
    [[ $flavour == release || $flavour == profile ]] || options+=(-DSHARKFUZZ_HELPERS_WANTED=OFF)
    [[ -f $folder/CMakeCache.txt ]] || say "Building ($flavour)"
    quietly cmake -S "$ROOT" -B "$folder" "${options[@]}"
    AFL_QUIET=1 quietly cmake --build "$folder" --parallel "$(nproc)" ${1:+--target} "$@"
}

# Puts a program that Debian lacks on the PATH, from conda-forge. Fails if there is no micromamba.
get_from_conda_forge() {
    PATH=$PATH:$BUILDS/$1/bin
    command -v "$1" >/dev/null && return
    command -v micromamba >/dev/null || return
    say "Installing $1 from conda-forge into $BUILDS/$1"
    quietly micromamba create -y -p "$BUILDS/$1" -c conda-forge "$1"
}

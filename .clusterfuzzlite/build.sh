#!/usr/bin/env bash
# Builds the fuzz targets by the OSS-Fuzz convention: it takes CC, CFLAGS, CXX, CXXFLAGS and
# LIB_FUZZING_ENGINE, and leaves the targets and their seed corpus archives in OUT.
set -euo pipefail
: "${OUT:?}" "${LIB_FUZZING_ENGINE:?}"

# The services copy this script out of the checkout, and run it from there.
[[ -f CMakeLists.txt ]] || cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
mkdir -p "$OUT"
out=$(realpath "$OUT")

cmake -S . -B "$scratch" -DCMAKE_BUILD_TYPE=None -DSHARKFUZZ_ENGINE="$LIB_FUZZING_ENGINE" \
    -DSHARKFUZZ_LINK_AS_CXX="$([[ -n ${CXX:-} ]] && echo ON || echo OFF)"
cmake --build "$scratch" --parallel "$(nproc)"
for path in "$scratch"/fuzz-*; do
    target=$(basename "$path")
    seeds=corpus/${target#fuzz-}
    [[ -d $seeds ]] || seeds=corpus
    cp "$path" "$out/"
    rm -f "$out/${target}_seed_corpus.zip"
    find "$seeds" -name '*.in' | sort | zip -q -j -@ "$out/${target}_seed_corpus.zip"
    printf '[libfuzzer]\nmax_len = 16384\n' >"$out/$target.options"
done

#!/bin/sh
# lint.sh format | tidy BUILD FOLDER...: checks every C file, tests and benchmarks included.
set -eu

case $1 in
format)
    find include src games apps bench tests examples -name '*.[ch]' \
        -exec clang-format --dry-run -Werror {} +
    ;;
tidy)
    build=$2
    shift 2
    # The analyser follows each function through this many states: clang's own default for a soak.
    states=$([ -n "${KILN_SOAK:-}" ] && echo 225000 || echo 1500)
    # One check takes a quarter of the time, as it reads every name in the system's headers.
    checks=$([ -n "${KILN_SOAK:-}" ] || echo -bugprone-reserved-identifier)
    # A kernel for another processor is not in this build, and is compiled by its own test.
    for file in $(find "$@" -name '*.c' | sort); do
        if grep -q "/$file\"" "$build/compile_commands.json"; then
            echo "$file"
        fi
    done | xargs clang-tidy -p "$build" --quiet --checks="$checks" \
        --extra-arg=-Xclang --extra-arg=-analyzer-config --extra-arg=-Xclang --extra-arg=max-nodes="$states"
    ;;
esac

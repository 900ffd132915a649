#!/bin/sh
# Builds frame_hash for AArch64, runs it under QEMU, and compares what it prints with what the
# native build, given as the argument, prints. Runs in the root of the repository.
set -eu

native=$1

for tool in aarch64-linux-gnu-gcc qemu-aarch64; do
    if ! command -v "$tool" >/dev/null; then
        echo "$tool is missing: install gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user"
        if [ "${CI:-}" = true ]; then
            exit 1
        fi
        exit 77
    fi
done

aarch64-linux-gnu-gcc -std=c17 -O2 -ffp-contract=off -fno-math-errno -Wall -Wextra -Werror \
    -Wno-missing-field-initializers -static -Iinclude -Isrc -Itests -o "$native-arm" \
    src/base/arena.c src/base/error.c src/base/hash.c src/base/paint.c \
    src/runtime/draw_list.c src/runtime/picture.c src/media/image.c src/media/scratch.c \
    src/batch/trace.c src/batch/view.c src/batch/glaze/coats.c \
    src/render/cpu/*.c src/render/cpu/kernel/*.c \
    tests/render/scatter.c tests/render/portable/*.c -lm

expected=$("$native")
actual=$(qemu-aarch64 "$native-arm")
echo "native $expected, AArch64 $actual"
[ "$actual" = "$expected" ]

#!/bin/sh
# packages.sh GROUP...: installs the Debian packages that the groups lack, and says which.
# On another system, or with no way to become root, it only lists them.
set -eu

wanted=
for group in "$@"; do
    case $group in
    build)
        wanted="$wanted gcc libc6-dev cmake ninja-build pkgconf libjansson-dev libsodium-dev
            libdeflate-dev libfreetype-dev libharfbuzz-dev libexpat1-dev zlib1g-dev libzstd-dev
            libsdl2-dev libgles-dev libsndfile1-dev libebur128-dev libsamplerate0-dev
            libogg-dev libvorbis-dev libglib2.0-dev libjpeg-dev libfribidi-dev libstemmer-dev
            libcurl4-openssl-dev libmicrohttpd-dev libsqlite3-dev libpq-dev libenet-dev esbuild
            libassimp-dev librsvg2-dev libgeos-dev
            fonts-inter fonts-comic-neue fonts-noto-core fonts-wqy-microhei"
        ;;
    video) command -v ffmpeg >/dev/null || wanted="$wanted ffmpeg" ;;
    windows) wanted="$wanted gcc-mingw-w64-x86-64-win32" ;;
    node) command -v npm >/dev/null || wanted="$wanted nodejs npm ca-certificates" ;;
    test)
        wanted="$wanted libcmocka-dev libcairo2-dev libpng-dev libchipmunk-dev liblua5.4-dev
            clang-format clang-tidy gcc-aarch64-linux-gnu libc6-dev-arm64-cross qemu-user
            clang lld wasi-libc libclang-rt-dev-wasm32
            libegl-dev libegl-mesa0 libgl1-mesa-dri xvfb xdotool zsh fish mandoc
            libharfbuzz-bin libfribidi-bin chromium postgresql sqlite3 curl wrk
            g++ mono-mcs mono-runtime"
        ;;
    *)
        echo "packages.sh: there is no group called $group" >&2
        exit 2
        ;;
    esac
done

if ! command -v apt-get >/dev/null; then
    [ -z "$wanted" ] || echo "Kiln needs this system's equivalents of these Debian packages:" $wanted
    exit 0
fi

missing=
for package in $wanted; do
    dpkg-query --show --showformat '${db:Status-Status}\n' "$package" 2>/dev/null |
        grep -qx installed || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root=
if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
        echo "Kiln needs more packages. As root, run: apt-get install$missing" >&2
        exit 1
    fi
    as_root=sudo
fi
echo "Installing:$missing"
$as_root apt-get update -qq
$as_root env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq --no-install-recommends $missing >/dev/null

#!/bin/sh
# tools.sh NAME...: puts the servers and libraries that only tests and benchmarks need in build/tools.
set -eu

for name in "$@"; do
    folder=$PWD/build/tools/$name
    [ ! -e "$folder" ] || continue
    mkdir -p build/tools
    case $name in
    caddy | nginx)
        # They are only unpacked, as installing either would start it on port 80.
        scratch=$(mktemp -d)
        chmod 777 "$scratch"
        (
            cd "$scratch"
            apt-get download -qq "$name" || { apt-get update -qq && apt-get download -qq "$name"; }
            dpkg-deb -x ./*.deb unpacked
        )
        mv "$scratch/unpacked" "$folder"
        rm -r "$scratch"
        ;;
    libenet-arm64)
        # With package lists of its own, so that this machine need not take on another architecture.
        scratch=$(mktemp -d)
        chmod 777 "$scratch"
        mkdir -p "$scratch/lists/partial"
        apt="apt-get -qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::Cache=$scratch
            -o Dir::State::Lists=$scratch/lists -o Dir::State::Status=/dev/null"
        (cd "$scratch" && $apt update && $apt download libenet-dev libenet7 &&
            for package in ./*.deb; do dpkg-deb -x "$package" unpacked; done)
        mv "$scratch/unpacked" "$folder"
        rm -r "$scratch"
        ;;
    seaweedfs)
        # Debian has no S3 server. Without this one, the tests that need it are skipped.
        if command -v micromamba >/dev/null; then
            echo "Installing: seaweedfs, from conda-forge"
            micromamba create --quiet --yes --prefix "$folder" --channel conda-forge seaweedfs
        fi
        ;;
    *)
        echo "tools.sh: there is no tool called $name" >&2
        exit 2
        ;;
    esac
done

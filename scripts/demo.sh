#!/bin/sh
# demo.sh KILN FOLDER: the main job, from a Tiled level to a pack that bots play.
set -eu
kiln=$1
out=$2

step() {
    printf '\n$ kiln %s\n' "$*"
    "$kiln" "$@" --text
}

step import tiled examples/demo/ravine.tmx -o "$out/ravine.json" --force
step validate "$out/ravine.json"
step pack "$out/ravine.json" -o "$out/ravine.sbp"
step play "$out/ravine.sbp" --bots 4 --rounds 50
step preview "$out/ravine.sbp" --bots 6 --seed 3458 --at 127t -o "$out/fight.png"
step preview "$out/ravine.sbp" --at 1s,3s,5s,7s -o "$out/sheet.png"
step preview "$out/ravine.sbp" --bots 0 --overlay grid,colliders,nav -o "$out/overlays.png"
step preview "$out/ravine.sbp" --video --until 6s --size 960x540 -o "$out/fight.mp4"

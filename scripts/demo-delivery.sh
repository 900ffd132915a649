#!/bin/sh
# demo-delivery.sh KILN FOLDER: takes the demo's map through a registry of its own, to a new player.
set -eu
kiln=$1
out=$2
here=$out/delivery

step() {
    printf '\n$ kiln %s\n' "$*"
    "$kiln" "$@" --text
}

# One field of a line of JSON whose values hold no quotes.
field() {
    sed -n "s/.*\"$1\":\"\([^\"]*\)\".*/\1/p" | head -n 1
}

rm -rf "$here"
mkdir -p "$here"

# The gate would refuse the spawns that the importer guessed, as one of them wins half the rounds.
cp "$out/ravine.json" "$here/ravine.json"
step edit "$here/ravine.json" --patch '[
  {"op": "replace", "path": "/blocks/spawns/p/points",
   "value": [["1.9m", "5m"], ["20m", "4m"], ["5.9m", "3m"], ["15.2m", "3m"]]},
  {"op": "replace", "path": "/blocks/spawns/p/extra",
   "value": [["4.7m", "7.5m"], ["17.4m", "8m"], ["9.6m", "6m"], ["12.9m", "6m"]]}]'

unset KILN_TOKEN KILN_DATABASE KILN_BUCKET KILN_KEYS
export XDG_CONFIG_HOME="$here/config"

"$kiln" registry --data "$here/registry" --listen 127.0.0.1:0 >"$here/started" 2>"$here/registry.log" &
started=$!
trap 'kill $started 2>/dev/null; wait' EXIT
trap 'exit 1' INT TERM
until [ -s "$here/started" ]; do
    kill -0 "$started"
    sleep 0.1
done
KILN_REGISTRY=$(field url <"$here/started")
export KILN_REGISTRY
if [ -z "$KILN_REGISTRY" ]; then
    cat "$here/started" >&2
    exit 1
fi
"$kiln" worker --data "$here/registry" >/dev/null 2>"$here/worker.log" &
started="$started $!"
printf '\nA registry and a worker are running at %s.\n' "$KILN_REGISTRY"

step login admin <"$here/registry/keys/first-password.txt"
token=$("$kiln" tokens new demo --json | field token)
hash=$("$kiln" compile "$here/ravine.json" --json | field hash)
id=$("$kiln" compile "$here/ravine.json" --json | field id)

# An agent may go this far. The worker's gate can warn, which is exit code 2.
(export KILN_TOKEN="$token" && step publish "$here/ravine.json" --channel test) || [ $? -eq 2 ]

step packs approve "$hash"
step channels release live "$hash" --rollout 100%
step sync --root-key "$here/registry/keys/root.pub" --store "$here/store" --item "$id" \
    -o "$here/synced.sbp"
step play "$here/synced.sbp" --bots 4 --rounds 10

printf '\nThe pictures are in %s. Start with fight.png. To see the dashboard, run:\n' "$out"
printf '%s registry --data %s\n' "$kiln" "$here/registry"

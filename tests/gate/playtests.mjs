// A small map whose behaviour can be worked out by hand, and playtests of it.
import { at, block, map, save } from "../e2e/kiln.mjs";

// Player 0 starts on the plate, which opens the door. Player 1 starts 5m from the right edge.
export function yard(...blocks) {
  return map(
    block("map.spawns", "spawns", { points: [at(-5, 0), at(5, 0)], every: "0s" }),
    block("map.plate", "plate", { at: at(-5, 0) }),
    block("map.door", "gate", { at: at(0, 0), slide: at(0, -2.5), open: "plate.pressed" }),
    ...blocks);
}

export const standing = { players: 2, inputs: [] };
export const leaping = { inputs: [{ at: "1s", player: 1, press: "right" }] };

export const playtest = (keys) =>
  ({ doc: "playtest", id: "test.gate", map: "test.map", length: "4s", tape: standing, ...keys });

// Makes a folder that holds these files, and gives its name.
let folders = 0;
export function folder(files) {
  const name = `folder-${++folders}`;
  Object.entries(files).forEach(([file, content]) => save(`${name}/${file}`, content));
  return name;
}

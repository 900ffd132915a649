// Every parameter that a map can use must change what is seen, exported or played.
import assert from "node:assert/strict";
import test from "node:test";
import { at, block, map, read, save, succeeds } from "./kiln.mjs";

const ball = { kind: "circle", at: at(0, 3), radius: "1m" };
const box = { at: at(2, 1), size: at(3, 2) };
const area = { at: at(0, -2), size: at(16, 9) };
const lift = { kind: "lift", stops: [at(0, 1), at(4, 4)] };
const points = [at(0, 1), at(3, 1), at(1, 4)];
const hills = { kind: "hills", fill: "#446688" };
const spawns = { points: [at(-5, 0), at(5, 0)] };
const crate = "builtin:rig/crate";
const lamp = "builtin:rig/lamp";
const sword = "builtin:weapon/sword";
const held = { anchor: "block", on: "mover", parts: [{ kind: "rig", rig: lamp }] };

// Other blocks that the cases refer to.
const props = [
  block("palette", "red", { slots: { turf: "#f00", sky: "#f00" }, base: "builtin:palette/daylight" }),
  block("map.traverse", "mover", { kind: "lift", stops: [at(-2, 4), at(-8, 4)] }),
];

// For each block: [usual parameters, a change for each key]. "a/b" is a key of the first item of a.
const figures = [
  [ball, { kind: "glow", at: at(1, 3), radius: "2m", fill: "#f00", shade: "#f00", stroke: "20cm", alpha: "50%" }],
  [{ ...ball, stroke: "20cm" }, { outline: "#f00" }],
  [{ ...box, kind: "box" }, { size: at(1, 1), corner: "50cm", angle: "20deg" }],
  [{ ...box, kind: "ellipse" }, { softness: "80%" }],
  [{ kind: "line", points }, { points: points.slice(1), width: "40cm" }],
  [{ ...ball, kind: "arc" }, { sweep: "90deg" }],
  [{ ...ball, kind: "star" }, { tips: 8, inner: "80%" }],
  [{ kind: "rig", rig: lamp }, { rig: crate, scale: "200%", mirror: true }],
];
const backdrop = { "backdrops/kind": "peaks", "backdrops/fill": "#f00", "backdrops/base": "50%",
  "backdrops/rise": "50%", "backdrops/parallax": "90%" };
const cases = {
  shape: [...figures, [{ ...ball, at: at(0, 0) }, { layer: "top", tier: "high" }]],
  rig: [
    ...figures.map(([part, changes]) => [{ anchor: "world", parts: [part] },
      Object.fromEntries(Object.entries(changes).map(([key, value]) => [`parts/${key}`, value]))]),
    [{ anchor: "world", parts: [{ ...ball, at: at(1, 0) }] },
      { anchor: "camera", at: at(1, 1), angle: "90deg", scale: "50%", layer: "top", tier: "high" }],
    [held, { on: "ground", flip: true }],
  ],
  palette: [[{ slots: { turf: "#00f" } }, { slots: { turf: "#0ff" }, base: "red" }]],
  "map.frame": [
    [{}, { at: at(1, -3), size: at(30, 14), closed: true, ceiling: "5m", camera: "follow", badge: "big" }],
    [{ view: area, kill: area },
      { "view/at": at(1, -2), "view/size": at(20, 9), "kill/at": at(1, -2), "kill/size": at(30, 9) }],
    [{ focus: area }, { "focus/at": at(9, 0), "focus/size": at(40, 9) }],
    [{ players: {} }, { "players/min": 3, "players/max": 3 }],
  ],
  "map.solid": [
    [box, { kind: "slope", at: at(0, 1), size: at(1, 1), angle: "10deg", oneWay: true, material: "brick", ice: true,
      conveyor: "1m/s", look: crate }],
    [{ kind: "ledge", top: at(0, 2), width: "3m" }, { top: at(1, 2), width: "4m" }],
    [{ kind: "polygon", points }, { points: [...points, at(-1, 2)] }],
    [{ ...box, kind: "stairs" }, { rises: "left", steps: 3 }],
    [{ ...box, kind: "shell", wall: "20cm" }, { wall: "50cm" }],
  ],
  "map.traverse": [
    [{ kind: "ladder", at: at(0, 0), height: "3m" }, { at: at(1, 0), height: "5m" }],
    [{ kind: "pad", at: at(0, 0) }, { width: "3m", launch: ["9m/s", "9m/s"] }],
    [lift, { kind: "cart", stops: points, period: "5s", dwell: "0s", cable: "9m" }],
    [{ kind: "low-gravity", at: at(0, 0), size: at(20, 9) }, { size: at(2, 2), gravity: "80%" }],
  ],
  "map.spawns": [
    [spawns, { points, extra: points, start: [sword], hatches: points, drop: at(-1, 1), every: "1s", pool: [sword] }],
    [{ ...spawns, every: "0.2s" }, { limit: 1 }],
    [{ ...spawns, every: "0s", racks: [{ at: at(-4, 0), item: "builtin:weapon/smg" }] },
      { "racks/at": at(2, 0), "racks/item": sword, "racks/refill": "1s" }],
  ],
  "map.prop": [
    [{ at: at(0, 0) }, { kind: "fixed", at: at(1, 0), height: "2m", health: 1, look: lamp }],
    [{ kind: "barrel", at: at(0, 0) }, { drum: crate }],
  ],
  "map.art": [
    [{}, { theme: "builtin:theme/foundry", palette: "red", ground: "brick", ledges: "snow", scatter: "100%", seed: 2 }],
    [{ backdrops: [hills] }, backdrop],
    [{ decor: [{ rig: lamp, at: at(0, -1) }] },
      { "decor/rig": crate, "decor/at": at(1, 0), "decor/scale": "50%", "decor/mirror": true, "decor/layer": "top" }],
    [{ signs: [{ text: "A", at: at(0, 0) }] }, { "signs/text": "Б", "signs/at": at(1, 0) }],
  ],
  "map.look": [[{}, { dim: "30%", saturation: "30%", night: "90%" }]],
  "map.theme": [
    [{}, { palette: "red", sun: ["50%", "50%"], clouds: 9, stars: 200, ground: "brick", ledges: "snow",
      decor: [crate] }],
    [{ backdrops: [hills] }, backdrop],
  ],
};

function documentFor(name, params) {
  const id = { "map.frame": "frame", "map.spawns": "spawns" }[name] ?? "it";
  const user = { palette: { palette: id }, "map.theme": { theme: id } }[name];
  const ledge = block("map.solid", "ledge", { kind: "ledge", top: at(7, 2), width: "3m" });
  const moving = block("map.frame", "frame", { size: at(40, 20), camera: "follow" });
  return map(...props, ledge, ...(params.backdrops ? [moving] : []),
    block(name, id, params), ...(user ? [block("map.art", "art", user)] : []));
}

// From the cheapest to the dearest, as the first that differs is enough.
const views = [
  ["preview", "--size", "320x180"],
  ["export", "geometry", "--at", "2s"],
  ["preview", "--size", "320x180", "--tier", "low"],
  ["play", "--rounds", "2"],
];

function observe(document, words) {
  const picture = words[0] === "preview";
  const result = succeeds(...words, save("doc.json", document), ...(picture ? ["-o", "doc.png"] : []));
  return picture ? read("doc.png").toString("base64") : JSON.stringify(result);
}

function changed(params, key, value) {
  const copy = structuredClone(params);
  const [outer, inner] = key.split("/");
  const target = !inner ? copy : Array.isArray(copy[outer]) ? copy[outer][0] : copy[outer];
  target[inner ?? outer] = value;
  return copy;
}

for (const { id: name } of succeeds("docs").blocks.filter(({ kit }) => kit !== "profile")) {
  test(`every parameter of ${name} has an effect`, () => {
    const declared = succeeds("docs", name).params
      .flatMap((row) => row.fields?.map((field) => `${row.name}/${field.name}`) ?? [row.name]);
    assert.deepEqual(new Set(cases[name].flatMap(([, changes]) => Object.keys(changes))), new Set(declared));

    for (const [params, changes] of cases[name]) {
      const usual = [];
      for (const [key, value] of Object.entries(changes)) {
        const differs = (words, i) => (usual[i] ??= observe(documentFor(name, params), words)) !==
          observe(documentFor(name, changed(params, key, value)), words);
        assert.ok(views.some(differs), `${key} changes nothing`);
      }
    }
  });
}

// Groups, variants and library packs, through the commands.
import assert from "node:assert/strict";
import test from "node:test";
import Ajv from "ajv/dist/2020.js";
import { at, block, kiln, map, read, save, soaking, succeeds } from "./kiln.mjs";

const codes = (result) => result.diagnostics.map(({ code, path }) => `${code} ${path ?? ""}`.trim());

function picture(...words) {
  succeeds("preview", ...words, "--size", "320x180", "--bots", "0", "-o", "still.png");
  return read("still.png").toString("base64");
}

const tower = {
  args: { height: null, belt: "1m/s" },
  blocks: [
    block("map.solid", "wall", { at: at(0.1, 0), size: ["1m", "$height"], conveyor: "$belt" }),
    block("map.solid", "steps", { kind: "stairs", at: at(1.6, 0), size: at(2, 1), rises: "left" }),
    block("map.traverse", "pad", { kind: "pad", at: at(3.3, 0), launch: ["2m/s", "9m/s"] }),
  ],
};
const towers = {
  ...map({ use: "tower", id: "w", at: at(-9.3, 0), with: { height: "2m" } },
    { use: "tower", id: "e", at: at(9.3, 0), mirror: true, with: { height: "3m", belt: "2m/s" } }),
  groups: { tower },
};

test("groups pack as the same blocks written out do, but for the dots in their ids", () => {
  const written = map(
    block("map.solid", "w_wall", { at: at(-9.2, 0), size: at(1, 2), conveyor: "1m/s" }),
    block("map.solid", "w_steps", { kind: "stairs", at: at(-7.7, 0), size: at(2, 1), rises: "left" }),
    block("map.traverse", "w_pad", { kind: "pad", at: at(-6, 0), launch: ["2m/s", "9m/s"] }),
    block("map.solid", "e_wall", { at: at(9.2, 0), size: at(1, 3), conveyor: "-2m/s" }),
    block("map.solid", "e_steps", { kind: "stairs", at: at(7.7, 0), size: at(2, 1), rises: "right" }),
    block("map.traverse", "e_pad", { kind: "pad", at: at(6, 0), launch: ["-2m/s", "9m/s"] }));
  const [grouped, plain] = [towers, written].map((document) => {
    succeeds("pack", save("doc.json", document), "-o", "doc.sbp");
    return read("doc.sbp").subarray(0, -8).toString("latin1");
  });
  assert.equal(grouped.replace(/([we])\.(wall|steps|pad)/g, "$1_$2"), plain);
});

test("--fix repairs a group's own text once, and leaves its arguments alone", () => {
  const document = structuredClone(towers);
  document.groups.tower.blocks[1].p.rises = "lefft";
  document.blocks[3].with.height = "2 M";
  const result = kiln("validate", "--fix", save("doc.json", document));
  assert.equal(result.fixed, 1);
  assert.deepEqual(codes(result), ["bad-literal /blocks/3/with/height"]);
  assert.equal(JSON.parse(read("doc.json")).groups.tower.blocks[1].p.rises, "left");
});

const spot = (p) => block("shape", "spot", { kind: "circle", at: at(3, 3), radius: "1m", fill: "#f00", ...p });

test("each variant draws as the document that it stands for", () => {
  const variants = { gore: { low: { spot: { fill: "#0f0" } } }, tier: { medium: { spot: { radius: "2m" } } } };
  save("varied.json", { ...map(spot()), variants });
  const cases = [[[], {}], [["--gore", "low"], { fill: "#0f0" }], [["--tier", "medium"], { radius: "2m" }]];
  const seen = cases.map(([words, change]) => {
    const varied = picture("varied.json", ...words);
    assert.equal(varied, picture(save("plain.json", map(spot(change))), ...words));
    return varied;
  });
  assert.equal(new Set(seen).size, cases.length);
});

test("--mirror swaps left and right, in a map that allows it", () => {
  const across = (...words) => succeeds("export", "geometry", "doc.json", ...words)
    .solids.find(({ id }) => id === "w.wall").points.map(([x]) => x).sort((a, b) => a - b);
  save("doc.json", { ...towers, variants: { mirror: true } });
  assert.deepEqual(across(), [-9700, -9700, -8700, -8700]);
  assert.deepEqual(across("--mirror"), [8700, 8700, 9700, 9700]);
  const hashes = [[], ["--mirror"]].map((words) => succeeds("play", "doc.json", "--rounds", "1", ...words).hash);
  assert.notEqual(hashes[0], hashes[1]);

  const refused = kiln("play", save("doc.json", towers), "--mirror");
  assert.equal(refused.status, 3);
  assert.match(refused.diagnostics[0].hint, /"mirror": true/);
});

test("a variant cannot change the match for only some players", () => {
  const variants = { tier: { low: { ground: { size: at(9, 1) } } } };
  assert.deepEqual(codes(kiln("validate", save("doc.json", { ...map(), variants }))),
    ["look-reaches-sim /variants/tier/low/ground/size"]);
});

// A map uses a lamp from one library, and the lamp a bulb from another.
const rig = (id, parts) => ({ doc: "rig", id, blocks: [block("rig", "main", { parts })] });
const bulb = rig("lib.bulb", [{ kind: "circle", radius: "1m", fill: "#ff0" }]);
const lamp = (name) => rig("lib.lamp", [{ kind: "rig", rig: name, at: at(0, 2) }]);
const yard = (name) => map(block("shape", "lit", { kind: "rig", rig: name, at: at(0, 1) }));
const pack = (name, document, ...libraries) =>
  succeeds("pack", save(`${name}.json`, document), ...libraries, "-o", `${name}.sbp`).hash;
const bulbs = pack("bulbs", bulb);
const lamps = pack("lamps", { ...lamp("base:lib.bulb"), uses: { base: bulbs } }, "bulbs.sbp");
pack("yard", { ...yard("props:lib.lamp/main"), uses: { props: lamps } }, "bulbs.sbp", "lamps.sbp");

test("libraries are matched by hash in any order, and draw as their documents do", () => {
  const expected = picture(save("a.json", yard("lib.lamp")), save("b.json", lamp("lib.bulb")), "bulbs.json");
  assert.notEqual(expected, picture(save("a.json", map())));
  assert.equal(picture("lamps.sbp", "yard.json", "bulbs.sbp"), expected);
  assert.equal(picture("lamps.sbp", "yard.sbp", "bulbs.sbp", "lamps.sbp"), expected);
  succeeds("play", "yard.sbp", "lamps.sbp", "bulbs.sbp", "--rounds", "1");
  succeeds("validate", "yard.sbp", "yard.json", "lamps.sbp", "bulbs.sbp");
  assert.deepEqual(succeeds("compile", "bulbs.sbp", "yard.sbp", "lamps.sbp").documents[0].libraries, { props: lamps });
});

test("a missing library is named by its hash, and another revision does not stand in", () => {
  const missing = kiln("play", "lamps.sbp");
  assert.deepEqual([missing.status, ...codes(missing)], [1, "missing-library"]);
  assert.ok(missing.diagnostics[0].message.endsWith(bulbs));

  pack("newer", { ...bulb, rev: 2 });
  assert.deepEqual(codes(kiln("validate", "lamps.json", "newer.sbp")), ["missing-library /uses/base"]);
});

test("a pack that nothing uses is refused", () => {
  for (const words of [["bulbs.json", "yard.sbp", "lamps.sbp", "bulbs.sbp"], ["bulbs.sbp", "newer.sbp"]]) {
    const result = kiln("compile", ...words);
    assert.equal(result.status, 3);
    assert.match(result.diagnostics[0].message, /does not use/);
  }
});

test("the schema takes groups, variants and libraries, and refuses malformed ones", () => {
  const accepts = new Ajv({ strictTypes: true }).compile(succeeds("schema", "--kind", "map").schema);
  const variants = { gore: { low: { "w.wall": { material: "brick" } } }, mirror: true };
  assert.ok(accepts({ ...towers, variants, uses: { props: lamps } }));
  for (const change of [
    { groups: { tower: { block: [] } } }, { groups: { tower: { args: { $height: 1 } } } },
    { blocks: [...towers.blocks, { use: "tower" }] }, { blocks: [...towers.blocks, { use: "tower", id: "x", p: {} }] },
    { variants: { gore: { none: {} } } }, { variants: { mirror: "yes" } }, { uses: { props: "latest" } },
  ]) {
    assert.equal(accepts({ ...towers, ...change }), false, JSON.stringify(change));
    assert.equal(kiln("validate", save("doc.json", { ...towers, ...change })).status, 1);
  }
});

test("fmt orders the keys of groups, uses and variants, and keeps the pack", () => {
  const backwards = (value) => Array.isArray(value) ? value.map(backwards)
    : value && typeof value === "object"
      ? Object.fromEntries(Object.entries(value).reverse().map(([key, item]) => [key, backwards(item)])) : value;
  const document = { ...towers, variants: { gore: { low: {}, extreme: {} }, mirror: true } };
  succeeds("fmt", save("doc.json", backwards(document)));
  const tidy = JSON.parse(read("doc.json"));
  assert.deepEqual(
    [tidy, tidy.groups.tower, tidy.groups.tower.blocks[0], tidy.blocks[4], tidy.variants, tidy.variants.gore]
      .map((object) => Object.keys(object).join(" ")),
    ["doc id groups blocks variants", "args blocks", "b id p", "use id at mirror with", "gore mirror", "low extreme"]);
  assert.equal(succeeds("compile", "doc.json").hash, succeeds("compile", save("first.json", document)).hash);
});

test("any one edit of a document with groups and variants gives a pack that loads, or errors with places", () => {
  const original = {
    ...map({ use: "pair", id: "p", at: at(1, 0), with: { rate: "alive" } }),
    groups: {
      tower,
      pair: {
        args: { rate: null, high: "2m" },
        blocks: [{ use: "tower", id: "t", mirror: true, with: { height: "$high" } },
          spot({ zoom: { expr: "1 + ($rate) / 8", else: 1 } })],
      },
    },
    variants: {
      gore: { low: { "p.spot": { opacity: { expr: "tier", else: 1 } } } },
      mirror: { ground: { ice: true } },
    },
  };
  succeeds("compile", save("doc.json", original));
  const places = (value, path) => Object.entries(typeof value === "object" ? value ?? {} : {})
    .flatMap(([key, child]) => [[...path, key], ...places(child, [...path, key])]);
  const values = [undefined, null, true, 3, "", "$", "$rate", "$high.x", "${", "pair", "a:b/c", "2000m",
    [], {}, ["$rate"]];
  const edits = places(original, []).flatMap((path) => values.map((value) => [path, value]));
  let refused = 0;
  for (let i = 0; i < edits.length; i += soaking ? 1 : 23) {
    const [path, value] = edits[i];
    const document = structuredClone(original);
    path.slice(0, -1).reduce((parent, key) => parent[key], document)[path.at(-1)] = value;
    const { status, hash, diagnostics } = kiln("compile", save("doc.json", document));
    const sound = status === 1 ? diagnostics.length > 0 && diagnostics.every(({ line, hint }) => line && hint) : hash;
    assert.ok(sound, `${path.join("/")} = ${JSON.stringify(value)}: ${JSON.stringify(diagnostics)}`);
    refused += status === 1;
  }
  assert.ok(refused > 50, `${refused}`);
});

test("a version is compared with one that had other libraries, or none", () => {
  pack("plain", rig("lib.lamp", [{ kind: "circle", radius: "1m", fill: "#f00" }]));
  for (const old of ["plain.sbp", "plain.json"]) {
    assert.equal(succeeds("diff", "lamps.sbp", "bulbs.sbp", "--against", old).identical, false);
  }
});

// The proof documents are the same as Brawl's hand-written cosmetics, and the smallest change is not.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { at, block, filesUnder, kiln, read, save, soaking, succeeds } from "../e2e/kiln.mjs";

const proof = (name) => JSON.parse(readFileSync(`content/proof/cosmetic/${name}.json`, "utf8"));
const against = (name) => ["--against", `builtin:cosmetic/${name}`];
const levels = ["low", "medium", "extreme"];
const poses = ["stand", "run", "jump", "attack", "kick", "hit", "down", "win", "emote", "portrait"];
const everyFilm = ["six-shooter", "the-x", "drip", "high-noon", "cold-blooded", "offered-hand"];

// The blocks that each must use, and the films that it can be seen in, which for a skin are those of its weapon.
const cosmetics = {
  "ice-pistol": {
    blocks: ["cos.art", "cos.premium", "cos.filmrule", "mat.layers", "mat.pattern"],
    films: everyFilm.filter((film) => film !== "the-x"),
    flourishes: ["round", "impact", "sparks", "burst", "icon"],
  },
  "plain-shotgun": { blocks: ["cos.art", "palette"], films: ["high-noon", "offered-hand"] },
  "hoodie": { blocks: ["cos.art", "cos.filmrule"] },
  "crown": { blocks: ["cos.art", "cos.filmrule"] },
  "fire-aura": { blocks: ["cos.aura", "mat.animate"] },
  "rainbow-trail": { blocks: ["cos.ribbon"] },
};

for (const [name, { blocks, films = everyFilm, flourishes = [] }] of Object.entries(cosmetics)) {
  test(`${name} is identical to its built-in, alone, in a fight and in a film`, () => {
    assert.deepEqual(blocks.filter((kind) => !proof(name).blocks.some(({ b }) => b === kind)), []);
    const result = succeeds("diff", save("proof.json", proof(name)), ...against(name), ...soaking ? [] : ["--fast"]);
    assert.deepEqual([result.identical, result.difference, result.diagnostics], [true, undefined, []]);
    assert.ok(result.compared.wornShapes > 0 && result.compared.sounds > 0);

    const counts = (happening) => levels.map((level) => result.seen[happening]?.[level] ?? 0);
    const alone = [...poses.map((pose) => `pose == ${pose}`), ...flourishes.map((kind) => `flourish == ${kind}`)];
    const played = ["a wearer is knocked out", "a frame of a fight shows it"];
    const filmed = films.map((film) => `builtin:film/${film}`);
    assert.deepEqual(alone.filter((happening) => !counts(happening).every(Boolean)), []);
    assert.deepEqual([played[0], filmed[0]].filter((happening) => !counts(happening).some(Boolean)), []);
    if (soaking) {
      // Once on each tier.
      assert.deepEqual([...played, ...filmed].filter((happening) => Math.min(...counts(happening)) < 3), []);
    }
  });
}

function differenceOf(name, document, ...options) {
  const result = kiln("diff", save("changed.json", document), ...against(name), "--fast", ...options);
  assert.deepEqual([result.diagnostics, result.identical], [[], false]);
  return result.difference;
}

// A path starts at a block's id.
function changed(name, path, value) {
  const document = proof(name);
  const [first, ...keys] = path.split("/");
  const last = keys.pop();
  keys.reduce((object, key) => object[key], document.blocks.find(({ id }) => id === first).p)[last] = value;
  return document;
}

// Each is 1mm, one step of a colour or one tick from what the document has. There is one for each kind of block.
const changes = [
  ["crown", "item/showcase", "#4a1f53", "plan"],
  ["crown", "regalia/parts/0/radius", "143mm"],
  ["crown", "worn/at/0", "-25mm"],
  ["crown", "films/particles", 23, "plan"],
  ["hoodie", "sleeves/thickness", "23mm"],
  ["plain-shotgun", "colours/slots/jade", "#27b08e"],
  ["ice-pistol", "cracks/scale", "131mm"],
  ["ice-pistol", "polish/layers/0/colors", "#fffffe"],
  ["ice-pistol", "extras/burst/colors/2", "#2f7fe1"],
  ["fire-aura", "rise/period", "31t"],
  ["fire-aura", "fire/layers/2/period", "43t"],
  ["rainbow-trail", "rainbow/life", "22t"],
  ...soaking ? [
    ["plain-shotgun", "skin/parts/2/fill", "#ff6f60"],
    ["ice-pistol", "shard/parts/0/points/0/0", "171mm"],
    ["ice-pistol", "skin/glint", "81%"],
    ["ice-pistol", "vapour/widths", "111mm"],
    ["ice-pistol", "extras/film", "builtin:film/drip", "plan"],
    ["hoodie", "cowl/at", ["1mm", "0m"]],
    ["hoodie", "films/gore", "medium", "plan"],
    ["fire-aura", "heat/scale", "401mm"],
    ["fire-aura", "fire/layers/1/radius", "561mm"],
    ["rainbow-trail", "rainbow/colors/5", "#a66bfe"],
  ] : [],
];

test("a change of 1mm, one step of a colour or one tick is caught, and its block is named", () => {
  for (const [name, path, value, aspect = "drawing"] of changes) {
    const difference = differenceOf(name, changed(name, path, value));
    assert.deepEqual([difference.block, difference.aspect], [path.split("/")[0], aspect], `${name} ${path}`);
  }
});

test("a difference on one tier alone is caught there, and can be pictured", () => {
  const { run } = differenceOf("crown", changed("crown", "worn/tier", "medium"), "-o", "diff.png");
  assert.equal(run.tier, "low");
  assert.equal(read("diff.png").toString("latin1", 1, 4), "PNG");
});

test("what no pose shows is caught in a fight", () => {
  // It shrinks between 50 and 90 of health, and a model has 100, 20 or none.
  const expr = "100% - max(0, 20 - abs(item.health - 70)) * 1%";
  const document = changed("crown", "worn/zoom", { expr, else: "100%" });
  assert.equal(differenceOf("crown", document).run.in, "a fight");
});

test("a sound that the built-in does not make is caught", () => {
  const document = proof("crown");
  document.blocks.push(block("cos.react", "clink", { event: "hit-taken", sound: "builtin:sound/whiff" }));
  const difference = differenceOf("crown", document);
  assert.deepEqual([difference.aspect, difference.block], ["sound", "clink"]);
});

test("the gate holds a cosmetic to the built-in that it says it proves", () => {
  const gate = (document) => kiln("gate", save("gated.json", document), "--fast", "--only", "exact");
  assert.equal(gate(proof("plain-shotgun")).ok, true);
  const refused = gate(changed("crown", "worn/at/1", "-49mm"));
  assert.deepEqual([refused.ok, refused.diagnostics[0].code], [false, "not-identical"]);
  assert.equal(gate({ ...proof("crown"), proves: "builtin:map/backyard" }).diagnostics[0].code, "unknown-builtin");
});

test("a film that does not fit the arena gives way to one that does", { skip: !soaking }, () => {
  const pillar = save("pillar.json", {
    doc: "map",
    id: "test.map.pillar",
    blocks: [
      block("map.frame", "frame"),
      block("map.solid", "top", { at: at(0, -1), size: at(3.4, 1) }),
      block("map.spawns", "spawns", { points: [at(-1, 0), at(1, 0), at(-0.4, 0), at(0.4, 0)] }),
    ],
  });
  const result = kiln("diff", save("proof.json", proof("crown")), ...against("crown"), "--fast", "--arena", pillar);

  // The first in the game's list that has a realm.
  const films = Object.keys(result.seen).filter((name) => name.startsWith("builtin:film/"));
  assert.deepEqual([result.identical, films], [true, ["builtin:film/high-noon"]]);
});

test("a cosmetic is not compared with a map", () => {
  const result = kiln("diff", save("proof.json", proof("crown")), "--against", "builtin:map/backyard");
  assert.match(result.diagnostics[0].message, /is not a cosmetic/);
});

test("the built-ins use no block of a kit", () => {
  const sources = filesUnder("games/brawl/core/cosmetics", /\.[ch]$/);
  assert.ok(sources.length > 6);
  for (const file of sources) {
    const forbidden = /kiln_document_single|"(kits|runtime|document)\/|(?<!KilnItem)Params\b|kiln_(cos|mat|rig)_/;
    assert.doesNotMatch(readFileSync(file, "utf8"), forbidden, file);
  }
});

test("new --from gives the proof under another id, free to be changed", () => {
  succeeds("new", "cosmetic", "my.cosmetic.tiara", "--from", "builtin:cosmetic/crown", "-o", "tiara.json");
  const made = JSON.parse(read("tiara.json"));
  assert.deepEqual([made.id, made.proves, made.blocks], ["my.cosmetic.tiara", undefined, proof("crown").blocks]);
});

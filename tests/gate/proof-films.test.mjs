// The proof documents are the same as Brawl's hand-written films, and the smallest change is not.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { at, block, filesUnder, kiln, read, save, soaking, succeeds } from "../e2e/kiln.mjs";

const proof = (name) => JSON.parse(readFileSync(`content/proof/film/${name}.json`, "utf8"));
const against = (name) => ["--against", `builtin:film/${name}`];
const levels = ["low", "medium", "extreme"];
const guns = ["pistol", "smg", "rifle", "shotgun", "minigun", "flamer", "launcher"];

// The blocks that each must use, the weapons that it takes, and what must happen for its proof to count.
const films = {
  "six-shooter": { blocks: ["camera", "film.cut", "film.blood", "film.soul", "sound"], weapons: ["pistol"] },
  "the-x": {
    blocks: ["text", "camera", "film.prop", "film.mark", "film.order", "clock", "driver"],
    weapons: ["smg"],
  },
  "drip": {
    blocks: ["film.weaponprop", "film.prop", "film.cut", "film.mark", "film.trackedit", "fx", "sound", "logic.counter"],
    weapons: ["pistol"],
    happenings: ["hits.value == 1", "hits.value == 2"],
  },
  "high-noon": { blocks: ["film.weaponprop", "film.fit"], weapons: guns },
  "cold-blooded": { blocks: ["look", "grade", "film.cut", "rig"], weapons: ["pistol"] },
  "offered-hand": {
    blocks: ["film.prop", "look", "film.posefix", "sound", "rng"],
    weapons: [...guns, "sword", "unarmed"],
    happenings: ["variant.value == 1", "variant.value == 2"],
  },
};

for (const [name, { blocks, weapons, happenings = [] }] of Object.entries(films)) {
  test(`${name} is identical to its built-in, and all that it can do was seen`, () => {
    const wanted = ["film.take", "film.cast", "film.handoff", ...blocks];
    assert.deepEqual(wanted.filter((kind) => !proof(name).blocks.some(({ b }) => b === kind)), []);
    const result = succeeds("diff", save("proof.json", proof(name)), ...against(name), ...soaking ? [] : ["--fast"]);
    assert.deepEqual([result.identical, result.difference, result.diagnostics], [true, undefined, []]);
    assert.ok(result.compared.shapes > 0 && result.compared.sounds > 0);

    const counts = (happening) => levels.map((level) => result.seen[happening]?.[level] ?? 0);
    assert.ok(counts("the film hands back").every((count) => count > 0));
    const everything = [...happenings, "mirrored == true", "mirrored == false"];
    assert.deepEqual(everything.filter((happening) => !counts(happening).some(Boolean)), []);
    if (soaking) {
      // Three tiers, and two sides for each weapon.
      assert.deepEqual(everything.filter((happening) => Math.min(...counts(happening)) < 3), []);
      assert.deepEqual(weapons.filter((weapon) => Math.min(...counts(`weapon == ${weapon}`)) < 3 * 2), []);
    }
  });
}

// Where a document first differs from its built-in, with one value changed. A path starts at a block's id, or
// at the action of a rule.
function differenceAfter(name, path, value, ...options) {
  const document = proof(name);
  const [first, ...keys] = path.split("/");
  const start = document.blocks.find(({ id }) => id === first)?.p ??
    document.timeline.find((rule) => [rule.do].flat().includes(first));
  const last = keys.pop();
  keys.reduce((object, key) => object[key], start)[last] = value;
  const result = kiln("diff", save("changed.json", document), ...against(name), "--fast", ...options);
  assert.deepEqual(result.diagnostics, []);
  assert.equal(result.identical, false, path);
  return result.difference;
}

// Each is 1mm or one tick from what the document has. The first few are for the usual run.
const changes = [
  ["the-x", "hat/path/0/offset/1", "171mm", "drawing"],
  ["six-shooter", "camera/shots/0/width", "8201mm", "state"],
  ["six-shooter", "back-forearm/time", "two+1t", "plan"],
  ["the-x", "rake/time", "rake+1t", "drawing"],
  ["high-noon", "bell.start/at", "toll+1t", "sound"],
  ["offered-hand", "clasp/offset", ["1mm", "0m"], "state"],
  ["drip", "handoff/gloat", "211t", "plan"],
  ...soaking ? [
    ["the-x", "rake/time", "rake-1t", "drawing"],
    ["the-x", "standing/from", "down+25t", "state"],
    ["the-x", "shock/until", "impact+17t", "drawing"],
    ["cold-blooded", "frost.start/at", "impact+1t", "drawing"],
    ["the-x", "fit/room", "301mm", "plan"],
    ["drip", "clock/stops/0/for", "9t", "plan"],
    ["drip", "brass/at/0", "101mm", "drawing"],
    ["drip", "sword/path/1/arc", "701mm", "drawing"],
    ["high-noon", "holster/until", "draw+1t", "state"],
    ["high-noon", "soul/time", "down+7t", "drawing"],
    ["cold-blooded", "frost/from/0", "1mm", "drawing"],
    ["cold-blooded", "sun/shaft/x", "-2001mm", "drawing"],
    ["offered-hand", "victim-ink/stroke", "31mm", "drawing"],
    ["offered-hand", "fire/at/1", "701mm", "drawing"],
  ] : [],
];

test("a change of 1mm or one tick is caught, and its block is named", () => {
  for (const [name, path, value, aspect] of changes) {
    const difference = differenceAfter(name, path, value);
    assert.deepEqual([difference.block, difference.aspect], [path.split(/[./]/)[0], aspect], `${name} ${path}`);
  }
});

test("what a film leaves behind is compared until it has gone, which is long after the gloat", () => {
  const { length } = succeeds("preview", "builtin:film/the-x", "--at", "0t", "--size", "160x90", "-o", "x.png");
  const difference = differenceAfter("the-x", "wall/stays", "481t", "-o", "diff.png");

  // The built-in's wall stays for 480 ticks, and fades over the last 30.
  assert.deepEqual([difference.block, difference.tick], ["wall", length + 480 - 30 + 1]);
  assert.equal(read("diff.png").toString("latin1", 1, 4), "PNG");
});

test("the gate holds a film to the built-in that it says it proves", () => {
  const gate = (document) => kiln("gate", save("gated.json", document), "--fast", "--only", "exact");
  const document = proof("cold-blooded");
  assert.equal(gate(document).ok, true);
  document.blocks.find(({ id }) => id === "tongue").p.at[0] = "201mm";
  const refused = gate(document);
  assert.deepEqual([refused.ok, refused.diagnostics[0].code], [false, "not-identical"]);
  assert.equal(gate({ ...document, proves: "builtin:map/backyard" }).diagnostics[0].code, "unknown-builtin");
});

test("a film that does not fit its arena is proved in its realm, or not at all", () => {
  const pillar = save("pillar.json", {
    doc: "map",
    id: "test.map.pillar",
    blocks: [
      block("map.frame", "frame"),
      block("map.solid", "top", { at: at(0, -1), size: at(3.4, 1) }),
      block("map.spawns", "spawns", { points: [at(-1, 0), at(1, 0), at(-0.4, 0), at(0.4, 0)] }),
    ],
  });
  const diff = (name) => kiln("diff", save("proof.json", proof(name)), ...against(name), "--fast", "--arena", pillar);
  const duel = diff("high-noon");
  assert.deepEqual([duel.identical, duel.seen["it plays in its realm"]], [true, { low: 1, medium: 1, extreme: 1 }]);
  const drip = diff("drip");
  assert.deepEqual([drip.identical, drip.diagnostics[0].code], [false, "not-seen"]);
});

test("a film is not compared with a map", () => {
  const result = kiln("diff", save("proof.json", proof("drip")), "--against", "builtin:map/backyard");
  assert.match(result.diagnostics[0].message, /is not a film/);
});

test("the built-ins name no block of a kit", () => {
  // One of the game's instruments is called "strings" too.
  const offered = succeeds("docs").blocks.map(({ id }) => id).filter((id) => id !== "strings");
  const sources = filesUnder("games/brawl/core/films", /\.[ch]$/);
  assert.ok(sources.length > 6 && offered.includes("film.take"));
  for (const file of sources) {
    const text = readFileSync(file, "utf8");
    assert.doesNotMatch(text, /kiln_document_single|"(kits|runtime|document)\/|(?<!KilnItem)Params\b/, file);
    assert.deepEqual(offered.filter((id) => text.includes(`"${id}"`)), [], file);
  }
});

test("new --from gives the proof under another id, free to be changed", () => {
  succeeds("new", "film", "my.film.duel", "--from", "builtin:film/high-noon", "-o", "duel.json");
  const made = JSON.parse(read("duel.json"));
  assert.deepEqual([made.id, made.proves, made.blocks], ["my.film.duel", undefined, proof("high-noon").blocks]);
});

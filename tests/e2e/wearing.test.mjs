// What each command makes of a cosmetic.
import assert from "node:assert/strict";
import test from "node:test";
import { decode } from "../studio/agent.mjs";
import { art, cosmetic, disc, hat, item, premium } from "./cosmetics.mjs";
import { cast, film } from "./films.mjs";
import { block, kiln, map, read, save, succeeds } from "./kiln.mjs";

// No arena or player has these.
const MAGENTA = "#ff00fe";
const GREEN = "#01ff02";

const plain = save("hat.json", hat(MAGENTA));
const yard = save("yard.json", map());
const small = ["--size", "320x180", "-o", "out.png"];
const codes = ({ diagnostics }) => diagnostics.map(({ code }) => code);

function count(file, colour) {
  const { pixels, channels } = decode(read(file));
  let found = 0;
  for (let i = 0; i < pixels.length; i += channels) {
    found += pixels.toString("hex", i, i + 3) === colour.slice(1);
  }
  return found;
}

test("a sheet has every pose and tier, and what is worn together, apart from a second item for a slot", () => {
  const other = save("other.json", { ...hat(GREEN), id: "test.other" });
  const skin = save("skin.json", premium("builtin:film/drip", "pistol"));
  const result = kiln("preview", skin, plain, other, "--arena", yard, "--size", "640x480", "-o", "out.png");
  assert.deepEqual([codes(result), result.worn], [["not-worn"], ["test.skin", "test.hat"]]);
  const { poses } = succeeds("docs", "game").cosmetics;
  for (const label of [...poses, "pistol", "hit sparks", "low tier", "high tier", "its film", "play size"]) {
    assert.ok(result.cells.some((cell) => cell.startsWith(label)), label);
  }
  assert.ok(!result.cells.includes("ammo"));
  assert.deepEqual([count("out.png", MAGENTA) > 0, count("out.png", GREEN)], [true, 0]);
});

test("an icon is the item alone, nearly filling a clear square, with no dark fringe", () => {
  succeeds("preview", plain, "--icon", "--size", "100x100", "-o", "icon.png");
  const { pixels, channels } = decode(read("icon.png"));
  assert.equal(channels, 4);
  let area = 0;
  for (let i = 0; i < 100 * 100; i++) {
    const [red, green, , alpha] = pixels.subarray(4 * i, 4 * i + 4);
    const rim = [i % 100, Math.floor(i / 100)].some((place) => place === 0 || place === 99);
    assert.ok(alpha === 0 || (!rim && red > 240 && green < 15), `pixel ${i}`);
    area += alpha / 255;
  }
  assert.ok(2 * Math.sqrt(area / Math.PI) > 88, "the disc is over 88 pixels wide");
});

test("it is seen in a pose, in its own match, and on the players of a map or a film", () => {
  for (const words of [[plain, "--pose", "down"], [plain, "--at", "0.5s", "--arena", yard],
    [yard, "--wear", plain, "--at", "0.5s"]]) {
    succeeds("preview", ...words, ...small);
    assert.ok(count("out.png", MAGENTA) > 0, words.join(" "));
  }
  succeeds("preview", yard, plain, "--id", "test.map", "--at", "0.5s", ...small);
  assert.equal(count("out.png", MAGENTA), 0);

  // A film grades its colours.
  const [bare, worn] = [[], ["--wear", plain]].map((words) =>
    read(succeeds("preview", "builtin:film/drip", "--at", "0.5s", ...words, ...small).files[0]));
  assert.notDeepEqual(worn, bare);
});

test("what makes no sense for one is refused, with the reason", () => {
  const skin = save("skin.json", premium("", "pistol"));
  for (const [words, reason] of [
    [["preview", plain, "--pose", "rnu", ...small], /no pose "rnu"/],
    [["preview", plain, "--bots", "2", ...small], /--bots does nothing for a cosmetic's sheet/],
    [["preview", skin, "--weapon", "sword", ...small], /not a skin for the sword/],
    [["preview", yard, "--icon", ...small], /--icon is for a cosmetic/],
    [["preview", yard, "--wear", yard, ...small], /no cosmetic in yard.json/],
    [["probe", plain, "--watch", "game.alive"], /game\.alive/],
    [["export", "geometry", plain], /no map here/],
  ]) {
    const result = kiln(...words);
    assert.equal(result.ok, false);
    assert.match(result.diagnostics[0].message, reason);
  }
});

test("bots who wear one play the match that they play bare", () => {
  const words = ["--rounds", "1", "--bots", "2"];
  const worn = succeeds("play", plain, "--arena", yard, ...words);
  assert.equal(worn.hash, succeeds("play", yard, ...words).hash);
  assert.deepEqual([worn.drawn, worn.shapes.low.wanted], [2, 1]); // One disc on each of two heads.
});

test("a probe follows the first player's item, whose blocks may come from a group", () => {
  const groups = { hop: { blocks: [block("cos.react", "leap", { event: "jump" })] } };
  const file = save("grouped.json", { ...hat(MAGENTA, { use: "hop", id: "a" }), groups });
  const inputs = [{ at: "0.5s", player: 1, press: "jump", for: "0.1s" }, { at: "1s", press: "jump", for: "0.1s" }];
  const tape = save("tape.json", { tape: 1, players: 2, inputs });
  const { signals } = succeeds("probe", file, "--arena", yard, "--tape", tape, "--until", "1.5s");
  assert.deepEqual(signals["a.leap.count"].map(([tick, times]) => [Math.floor(tick / 60), times]), [[0, 0], [1, 1]]);
  succeeds("validate", save("shared.json", { doc: "logic", id: "test.shared", blocks: [], groups }));
});

test("lint finds what is never seen, what a device strips, and a film that cannot play", () => {
  const camo = block("mat.pattern", "camo", { kind: "camo", colors: [GREEN, MAGENTA] });
  const colors = [GREEN, MAGENTA, "#ffffff"];
  const ribbon = (id) => block("cos.ribbon", id, { on: "crown", colors, widths: "10cm" });
  const many = (id) => ({ ...art({ on: "orbit", scale: "20%" }), id });
  const heavy = [ribbon("a"), ribbon("b"), ...[..."cdefghijklmnopqrstuv"].map(many),
    block("cos.emitter", "dust", { preset: "glitter", on: "crown", count: 18 }),
    block("cos.aura", "glow", { layers: [{ kind: "orbiters", count: 12, fill: GREEN }] })];
  save("films/finish.json", film(cast({ slot: "skin", weapons: "builtin:weapon/sword" })));
  for (const [document, expected] of [
    [cosmetic("test.hat", item("hat"), disc(GREEN)), ["draws-nothing", "unused"]],
    [hat(GREEN, camo, block("mat.animate", "beat", { kind: "pulse", target: "camo" })), ["unused"]],
    [hat(GREEN, block("cos.react", "leap", { event: "jump" })), ["unused"]],
    [cosmetic("test.hat", item("hat"), disc(GREEN), art({ tier: "medium" })), ["stripped"]],
    [cosmetic("test.pose", item("pose"), disc(GREEN), ...heavy), ["stripped"]],
    [premium("test.lost", "sword"), ["no-film"]],
    [premium("test.film", "pistol"), ["miscast"]],
    [premium("test.film", "sword"), []],
  ]) {
    assert.deepEqual(codes(kiln("lint", save("films/item.json", document))), expected, JSON.stringify(document));
  }
});

test("a diff pictures the part that has changed, and lists no anchor that was only named", () => {
  const before = save("before.json", premium("", "pistol"));
  const after = premium("", "pistol");
  after.blocks[1].p.sparks.kind = "sparks";
  const { frames } = succeeds("diff", save("after.json", after), "--against", before, "-o", "out.png");
  assert.deepEqual(frames.map(({ moment, pixels }) => [moment, pixels > 0]),
    [["close up", false], ["hit sparks", true]]);

  const moved = save("moved.json", cosmetic("test.hat", item("hat"), disc(MAGENTA), art({ on: "head" })));
  const { added, removed, changed } = succeeds("diff", moved, "--against", plain);
  assert.deepEqual([added, removed, changed.map(({ param }) => param)], [[], [], ["on"]]);
});

test("a new one is a hat, and is explained as what it is", () => {
  succeeds("new", "cosmetic", "my.hat", "-o", "new.json");
  const { summary, text } = succeeds("explain", "new.json");
  assert.match(summary, /is a rare item for the hat slot/);
  assert.match(text, /reacts when its wearer jumps/);
});

test("the manual's limits for slots and weapons are those that are enforced", () => {
  const { slots, weapons } = succeeds("docs", "game").cosmetics;
  const misplaced = cosmetic("test.hat", item("hat"), disc(GREEN), art({ on: "feet" }));
  const refused = kiln("validate", save("bad.json", misplaced));
  assert.equal(refused.diagnostics[0].allowed, slots.find(({ name }) => name === "hat").anchors.join(", "));
  const { parts } = weapons.find(({ name }) => name === "rifle");
  const recolour = (part) => kiln("validate", save("part.json", cosmetic("test.skin",
    item("weapon", { weapons: "builtin:weapon/rifle" }),
    block("cos.art", "skin", { kind: "weapon", parts: [{ part, fill: GREEN }] })))).ok;
  assert.deepEqual([recolour(parts.length - 1), recolour(parts.length)], [true, false]);
});

// Assets in validate, pack and credits.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { block, kiln, map, read, save, scratch, succeeds } from "./kiln.mjs";
import { codes, provenance, sine, wav } from "./sounds.mjs";

// A soundset in a folder of its own, with a clip for each list of a name and options.
function soundset(folder, ...clips) {
  const file = `${folder}/${folder}.json`;
  const hashes = clips.map(([name, ...options]) => {
    const hertz = 200 + name.codePointAt(0);
    const original = save(`originals/${name}.wav`, wav([sine({ hertz, seconds: 0.05 })]));
    return kiln("import", "sound", original, "-o", file, "--id", folder, ...options).clips[0].hash;
  });
  return { file, hashes, asset: `${folder}/assets/${hashes[0]}.ogg`, document: JSON.parse(read(file)) };
}

const remove = (name) => rmSync(join(scratch, name));
const clip = (id, digit, bytes, audio = { frames: 1, channels: 1, rate: 48000 }) =>
  ({ b: "clip", id, p: { file: { hash: digit.repeat(64), bytes }, audio } });

test("a missing or altered asset is an error at its hash, and nothing is packed", () => {
  const { file, asset } = soundset("spoilt", ["a", ...provenance]);
  const bytes = read(asset);
  const changes = [["altered-asset", Buffer.from(bytes).fill(7, 100, 101)], ["altered-asset", bytes.subarray(1)],
    ["altered-asset", Buffer.concat([Buffer.from("\ufeff"), bytes])], ["altered-asset", ""], ["missing-asset"]];
  for (const [code, changed] of changes) {
    changed === undefined ? remove(asset) : save(asset, changed);
    for (const words of [["validate"], ["lint"], ["pack", "-o", "never/a.sbp"]]) {
      const { status, diagnostics: [problem, ...more] } = kiln(...words, file);
      assert.deepEqual([status, problem.code, problem.path, more], [1, code, "/blocks/0/p/file/hash", []]);
      assert.ok(problem.message.includes(asset) && problem.line > 1);
    }
  }
  assert.ok(!existsSync(join(scratch, "never")));
  succeeds("compile", file);

  save(asset, "");
  succeeds("import", "sound", "originals/a.wav", "-o", file, "--force");
  succeeds("validate", file);
});

test("what a block says of its file must be so, and --fix puts it back", () => {
  const { file, document } = soundset("lying", ["a"]);
  const lie = structuredClone(document);
  lie.blocks[0].p.file.bytes = 10;
  lie.blocks[0].p.audio = { frames: 99, channels: 2, rate: 44100 };
  assert.deepEqual(codes(kiln("validate", save(file, lie))), Array(4).fill("asset-mismatch"));
  succeeds("validate", "--fix", file);
  assert.deepEqual(JSON.parse(read(file)), document);
});

test("a file with the right hash must still be a sound, and a hash is never a path", () => {
  const { file, document } = soundset("forged", ["a"]);
  const bytes = wav([sine()]);
  const pin = document.blocks[0].p.file;
  pin.hash = createHash("sha256").update(bytes).digest("hex");
  save(`forged/assets/${pin.hash}.ogg`, bytes);
  assert.deepEqual(codes(kiln("validate", save(file, document))), ["bad-asset"]);
  pin.hash = "../".repeat(21) + "a";
  assert.deepEqual(codes(kiln("validate", save(file, document))), ["bad-hash"]);
});

test("a variant may change how a clip plays, and not its file", () => {
  const { file, document } = soundset("varied", ["a"]);
  const varied = (patch) => kiln("validate", save(file, { ...document, variants: { gore: { low: { a: patch } } } }));
  assert.deepEqual(codes(varied({ level: "-6dB" })), []);
  assert.deepEqual(codes(varied({ file: clip("a", "b", 1).p.file })), ["bad-patch"]);
});

test("pack gathers assets from beside each document, and packs share them", () => {
  const one = soundset("one", ["a"], ["b"]);
  const two = soundset("two", ["b"], ["c"]);
  const names = [...one.hashes, two.hashes[1]].sort().map((hash) => `${hash}.ogg`);
  const packed = succeeds("pack", two.file, one.file, "-o", "out/both.sbp");
  assert.deepEqual(readdirSync(join(scratch, "out/assets")).sort(), names);
  assert.deepEqual(packed.assets, names.map((name) =>
    ({ hash: name.slice(0, 64), type: "audio/ogg", bytes: read(`out/assets/${name}`).length })));
  assert.deepEqual(succeeds("pack", one.file, "-o", "out/one.sbp").files, ["out/one.sbp"]);
  assert.equal(succeeds("pack", "out/both.sbp", "-o", "copy/both.sbp").files.length, 4);
  succeeds("validate", "copy/both.sbp");

  remove(`copy/assets/${one.hashes[0]}.ogg`);
  const [problem] = kiln("validate", "copy/both.sbp").diagnostics;
  assert.deepEqual([problem.code, problem.file], ["missing-asset", "copy/both.sbp"]);
  assert.match(problem.message, /^one\/a: /);
  assert.deepEqual(codes(kiln("pack", "copy/both.sbp", "-o", "never/a.sbp")), ["missing-asset"]);
});

test("a library's assets are looked for beside it, and are credited", () => {
  const library = soundset("library", ["a", ...provenance]);
  const { hash } = succeeds("pack", library.file, "-o", "shelf/library.sbp");
  const user = save("user/user.json", { doc: "soundset", id: "user", uses: { library: hash }, blocks: [] });
  succeeds("validate", user, "shelf/library.sbp");
  assert.deepEqual(succeeds("credits", user, "shelf/library.sbp").ai.no, ["library/a"]);
  remove(`shelf/assets/${library.hashes[0]}.ogg`);
  assert.deepEqual(codes(kiln("validate", user, "shelf/library.sbp")), ["missing-asset"]);
});

test("a map plays a library's clip at its pitch and length, or is silent with one warning", () => {
  const whistle = save("whistle.wav", wav([sine({ hertz: 660, rate: 22050 })], { rate: 22050 }));
  const [{ hash: asset }] =
    succeeds("import", "sound", whistle, "-o", "kit/set.json", "--id", "set", ...provenance).clips;
  const { hash } = succeeds("pack", "kit/set.json", "-o", "lent/set.sbp");
  const blows = ["a", "b"].map((id, i) =>
    block("sound", id, { clip: "lent:set/whistle", trigger: `game.time >= ${3 + i}s` }));
  save("pitch.json", { ...map(...blows), uses: { lent: hash } });
  succeeds("pack", "pitch.json", "lent/set.sbp", "-o", "game/pitch.sbp");

  // The left channel's fourth second, in which the first whistle blows over the game's own music.
  const listen = (...files) => {
    const result = kiln("preview", ...files, "--bots", "0", "--until", "5s", "-o", "heard.wav");
    const bytes = read("heard.wav");
    const start = bytes.indexOf("data") + 8 + 4 * 48000 * 3;
    return [codes(result), Array.from({ length: 48000 }, (_, i) => bytes.readInt16LE(start + 4 * i) / 32768)];
  };
  const [, music] = listen(save("bare.json", map()));
  const [warnings, mixed] = listen("game/pitch.sbp", "lent/set.sbp");
  const added = mixed.map((sample, i) => sample - music[i]);
  const loud = (sample) => Math.abs(sample) > 0.02;
  const whole = added.slice(added.findIndex(loud), added.findLastIndex(loud));
  assert.deepEqual(warnings, []);
  assert.ok(Math.abs(whole.length - 24000) < 100, `${whole.length} frames`);
  assert.ok(Math.abs(whole.filter((sample, i) => whole[i - 1] < 0 && sample >= 0).length - 330) <= 1);

  remove(`lent/assets/${asset}.ogg`);
  assert.deepEqual(listen("game/pitch.sbp", "lent/set.sbp"), [["missing-asset"], music]);
});

test("a pack is at most 5 MB with its assets, and those 256 MB once decoded", () => {
  const compile = (...blocks) => kiln("compile", save("big.json", { doc: "soundset", id: "big", blocks }));
  const { bytes } = compile(clip("a", "a", 3 << 20), clip("b", "b", 1 << 20), clip("c", "a", 3 << 20));
  const rest = (2 << 20) - bytes;
  assert.deepEqual(codes(compile(clip("a", "a", 3 << 20), clip("b", "b", rest), clip("c", "a", 3 << 20))), []);
  const over = compile(clip("a", "a", 3 << 20), clip("b", "b", rest + 2), clip("c", "a", 3 << 20));
  assert.match(over.diagnostics[0].message, /over the limit of 5 MB with its assets, by 2 bytes/);

  const long = ["a", "b", "c"].map((id) => clip(id, id, 1, { frames: 14400000, channels: 2, rate: 48000 }));
  assert.deepEqual(codes(compile(...long.slice(1))), []);
  assert.match(compile(...long).diagnostics[0].message, /256 MB once decoded/);
});

test("credits are grouped by author and licence, and say what AI made and what is unstated", () => {
  const { file } = soundset("cast", ["a"], ["b", "--author", "Zed", "--licence", "MIT", "--source", "s", "--ai", "yes"],
    ["c", ...provenance], ["d", "--author", "Ada", "--ai", "no"], ["e", ...provenance]);
  const result = succeeds("credits", file);
  const groups = result.credits.map(({ author, licence, assets }) => [author, licence, assets.map(({ name }) => name)]);
  assert.deepEqual(groups, [["Ada", "CC0-1.0", ["c.wav", "e.wav"]], ["Ada", null, ["d.wav"]], ["Zed", "MIT", ["b.wav"]],
    [null, null, ["a.wav"]]]);
  assert.deepEqual(result.ai, { yes: ["cast/b"], no: ["cast/c", "cast/e", "cast/d"], unstated: ["cast/a"] });
  assert.deepEqual(result.unstated, [{ id: "cast/d", fields: ["licence", "source"] },
    { id: "cast/a", fields: ["author", "licence", "source", "ai"] }]);

  succeeds("pack", file, "-o", "cast.sbp");
  assert.deepEqual(succeeds("credits", "cast.sbp"), result);
  succeeds("credits", file, "-o", "CREDITS.md");
  assert.equal(read("CREDITS.md").toString(), [
    "# Credits", "## Ada (CC0-1.0)", "- c.wav (cast/c), from A test\n- e.wav (cast/e), from A test",
    "## Ada (licence not stated)", "- d.wav (cast/d)", "## Zed (MIT)", "- b.wav (cast/b), from s",
    "## Author not stated (licence not stated)", "- a.wav (cast/a)",
    "## Made with AI", "Yes: 1. No: 3. Not stated: 1.", "- b.wav (cast/b)",
    "## Not stated", "- d.wav (cast/d): licence, source\n- a.wav (cast/a): author, licence, source, ai\n",
  ].join("\n\n"));
  assert.equal(kiln("credits", "cast.sbp", "-o", file).status, 3);
});

test("what people wrote stays text in the Markdown", () => {
  const author = "<b>*Zoë*</b> [a](b) `c` &amp; \\ #";
  const { file } = soundset("marked", ["1. _x_", "--author", author]);
  assert.equal(succeeds("credits", file, "-o", "marked.md").credits[0].author, author);
  const [, , heading, , item] = read("marked.md").toString().split("\n");
  assert.equal(heading, "## \\<b\\>\\*Zoë\\*\\</b\\> \\[a\\]\\(b\\) \\`c\\` \\&amp; \\\\ \\# (licence not stated)");
  assert.equal(item, "- 1\\. \\_x\\_\\.wav (marked/1-x)");
});

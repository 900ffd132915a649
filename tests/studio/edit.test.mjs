// kiln show and kiln edit.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { at, block, kiln, map, program, read, run, save, scratch, soaking, succeeds } from "../e2e/kiln.mjs";

const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const parsed = (file) => JSON.parse(read(file));
const edit = (file, ...patch) => kiln("edit", file, "--patch", JSON.stringify(patch));
const start = (...words) => new Promise((resolve) =>
  execFile(program, words, { cwd: scratch }, (_, out) => resolve(JSON.parse(out))));

const wall = block("map.solid", "wall", { at: at(0, 0), size: at(1, 2) });
const towers = () => ({ ...map({ use: "tower", id: "left", at: at(-8, 0) }), groups: { tower: { blocks: [wall] } } });

test("show gives the text and the SHA-256 of the file's bytes", () => {
  const text = JSON.stringify(map(), null, "\t").replaceAll("\n", "\r\n");
  const shown = succeeds("show", save("marked.json", `\ufeff${text}`));
  assert.equal(shown.text, text);
  assert.equal(shown.hash, sha256(read("marked.json")));

  const broken = kiln("show", save("broken.json", "{ \"doc\": "));
  assert.deepEqual([broken.text, broken.diagnostics[0].code], ["{ \"doc\": ", "syntax"]);
});

test("show finds a block by any of its names, and says how a patch names it", () => {
  save("towers.json", towers());
  for (const name of ["wall", "tower/wall", "left.wall"]) {
    const shown = succeeds("show", "towers.json", "--block", name);
    assert.deepEqual([JSON.parse(shown.text), shown.path], [wall, "/groups/tower/blocks/wall"]);
  }
  assert.equal(succeeds("show", "towers.json", "--block", "ground").path, "/blocks/ground");
  assert.match(kiln("show", "towers.json", "--block", "grund").diagnostics[0].hint, /Did you mean "ground"/);
});

// Those with a letter are the examples in the appendix of RFC 6902.
const standard = [
  ["A.1", { foo: "bar" }, [{ op: "add", path: "/baz", value: "qux" }], { baz: "qux", foo: "bar" }],
  ["A.2", { foo: ["bar", "baz"] }, [{ op: "add", path: "/foo/1", value: "qux" }], { foo: ["bar", "qux", "baz"] }],
  ["A.4", { foo: ["bar", "qux", "baz"] }, [{ op: "remove", path: "/foo/1" }], { foo: ["bar", "baz"] }],
  ["A.5", { baz: "qux" }, [{ op: "replace", path: "/baz", value: "boo" }], { baz: "boo" }],
  ["A.6", { foo: { waldo: 1 }, qux: {} }, [{ op: "move", from: "/foo/waldo", path: "/qux/thud" }],
    { foo: {}, qux: { thud: 1 } }],
  ["A.7", { foo: [1, 2, 3, 4] }, [{ op: "move", from: "/foo/1", path: "/foo/3" }], { foo: [1, 3, 4, 2] }],
  ["A.9", { baz: "qux" }, [{ op: "test", path: "/baz", value: "bar" }], "test-failed"],
  ["A.12", { foo: "bar" }, [{ op: "add", path: "/baz/bat", value: "qux" }], "no-such-path"],
  ["A.14", { "/": 9, "~1": 10 }, [{ op: "test", path: "/~01", value: 10 }], { "/": 9, "~1": 10 }],
  ["A.15", { "~1": 10 }, [{ op: "test", path: "/~01", value: "10" }], "test-failed"],
  ["A.16", { foo: ["bar"] }, [{ op: "add", path: "/foo/-", value: ["abc"] }], { foo: ["bar", ["abc"]] }],
  ["a copy is its own", { a: { b: 1 } }, [{ op: "copy", from: "/a", path: "/c" }, { op: "remove", path: "/c/b" }],
    { a: { b: 1 }, c: {} }],
  ["the whole", { a: 1 }, [{ op: "replace", path: "", value: { b: null } }], { b: null }],
  ["into itself", { a: [{}, {}] }, [{ op: "move", from: "/a/0", path: "/a/0/b" }], "bad-patch"],
  ["past the end", { a: [1] }, [{ op: "add", path: "/a/2", value: 1 }], "no-such-path"],
  ["a leading zero", { a: [1, 2] }, [{ op: "remove", path: "/a/01" }], "unknown-id"],
  ["nothing to replace", { a: 1 }, [{ op: "replace", path: "/b", value: 1 }], "no-such-path"],
  ["no slash", { a: 1 }, [{ op: "remove", path: "a" }], "bad-pointer"],
  ["no value", { a: 1 }, [{ op: "add", path: "/a" }], "bad-patch"],
  ["not an object", { a: 1 }, [{ op: "replace", path: "", value: 1 }], "not-a-document"],
  ["doubling", { a: [] }, Array(40).fill({ op: "copy", from: "/a", path: "/a/-" }), "bad-patch"],
];

test("patches do what the standard says, or else nothing at all", () => {
  for (const [name, document, patch, expected] of standard) {
    const before = read(save("plain.json", document));
    const result = edit("plain.json", { op: "add", path: "/first", value: 1 }, { op: "remove", path: "/first" },
      ...patch);
    if (typeof expected === "string") {
      assert.deepEqual([result.saved, result.diagnostics[0].code, read("plain.json")], [false, expected, before], name);
    } else {
      assert.deepEqual([result.saved, parsed("plain.json")], [true, expected], name);
    }
  }
  save("plain.json", { a: [1] });
  assert.ok(kiln("edit", "plain.json", "--patch", "{\"op\": \"test\", \"path\": \"/a\", \"value\": [1.0]}").saved);
});

test("a path may name blocks by id, and parameters that are not written yet", () => {
  const document = towers();
  delete document.blocks[0].p;
  const ledge = block("map.solid", "ledge", { at: at(3, 2), size: at(2, 1) });
  const result = edit(save("ids.json", document),
    { op: "replace", path: "/blocks/frame/p/size", value: at(32, 18) },
    { op: "add", path: "/groups/tower/blocks/wall/p/material", value: "brick" },
    { op: "add", path: "/blocks/ledge", value: { ...ledge, p: {} } },
    { op: "add", path: "/blocks/ledge", value: ledge },
    { op: "move", from: "/blocks/ledge", path: "/blocks/spawns" });
  assert.deepEqual([result.diagnostics, result.hash], [[], sha256(read("ids.json"))]);
  const { blocks, groups } = parsed("ids.json");
  assert.deepEqual(blocks.map(({ id }) => id), ["frame", "ground", "ledge", "spawns", "left"]);
  assert.deepEqual([blocks[0].p, blocks[2], groups.tower.blocks[0].p.material], [{ size: at(32, 18) }, ledge, "brick"]);
  succeeds("fmt", "--check", "ids.json");

  assert.match(edit("ids.json", { op: "remove", path: "/blocks/ledje" }).diagnostics[0].hint, /Did you mean "ledge"/);
  assert.match(edit("ids.json", { op: "remove", path: "/blocks/left.wall" }).diagnostics[0].hint,
    /\/groups\/tower\/blocks\/wall/);
});

test("a document with errors is saved, and their fixes apply as they are", () => {
  const spoilt = edit(save("fixes.json", map()), { op: "add", path: "/blocks/ground/p/materal", value: "brik" });
  assert.deepEqual([spoilt.saved, spoilt.status], [true, 1]);
  const renamed = run(["edit", "fixes.json", "--patch", "-"], { input: JSON.stringify(spoilt.diagnostics[0].fix) });
  succeeds("edit", "fixes.json", "--patch", save("fix.json", renamed.diagnostics[0].fix));
  assert.equal(parsed("fixes.json").blocks[1].p.material, "brick");
});

test("a whole text makes a file, and replaces only the version that it names", () => {
  const text = (name) => JSON.stringify({ ...map(), name });
  const { hash } = succeeds("edit", "deep/new.json", "--content", text("ONE"));
  assert.equal(kiln("edit", "deep/new.json", "--content", text("TWO")).diagnostics[0].code, "exists");
  succeeds("edit", "deep/new.json", "--content", text("TWO"), "--base", hash.slice(0, 8));
  assert.equal(kiln("edit", "deep/new.json", "--content", text("THREE"), "--base", hash).diagnostics[0].code, "stale");
  assert.equal(parsed("deep/new.json").name, "TWO");
});

test("no edit is lost among many processes, by whatever name they know the file", async () => {
  const count = soaking ? 200 : 24;
  save("repository/kiln.json", { repository: 1 });
  for (const file of ["loose/shared.json", "repository/packs/main/shared.json"]) {
    const link = `link-${file.length}.json`;
    symlinkSync(join(scratch, save(file, { ...map(), studio: { marks: [] } })), join(scratch, link));
    const results = await Promise.all(Array.from({ length: count }, (_, i) => [
      // Each leaves a slip, so that a repair always has something to write.
      start("edit", i % 2 ? file : link, "--patch", JSON.stringify([{ op: "add", path: "/studio/marks/-", value: i },
        { op: "add", path: "/blocks/ground/p/material", value: "brik" }])),
      i % 2 ? start("validate", "--fix", file) : start("fmt", link),
    ]).flat());
    assert.equal(results.filter(({ saved }) => saved).length, count);
    assert.deepEqual(parsed(file).studio.marks.sort((a, b) => a - b), [...Array(count).keys()]);
  }
});

test("of many that replace one version, one wins and the others are told", async () => {
  const { hash } = succeeds("show", save("race.json", map()));
  const results = await Promise.all(Array.from({ length: 12 }, (_, i) =>
    start("edit", "race.json", "--base", hash, "--content", JSON.stringify({ ...map(), name: `MAP ${i}` }))));
  assert.deepEqual(results.flatMap(({ saved }, i) => saved ? [`MAP ${i}`] : []), [parsed("race.json").name]);
  assert.equal(results.filter(({ diagnostics }) => diagnostics[0]?.code === "stale").length, 11);
});

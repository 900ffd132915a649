// kiln request.
import assert from "node:assert/strict";
import test from "node:test";
import { repository } from "./proposing.mjs";

const ask = (repo, block, need, ...more) => repo.kiln("request", block, "--need", need, "--example", "A pit.", ...more);

test("a request is one file, with all that was said", () => {
  const repo = repository();
  const result = ask(repo, "map.zipline", "Slide down a cable.\nMovers cannot be hung from.", "--example", "屋根から",
    "--param", "speed=How fast, as in speed=8m/s", "--where", "packs/main/yard.json", "--author", "agent");
  assert.deepEqual([result.diagnostics, result.count, result.existing], [[], 1, null]);
  const { created, ...record } = repo.json(result.file);
  assert.ok(Date.parse(created) > 0);
  assert.deepEqual(record, { request: 1, need: "Slide down a cable.\nMovers cannot be hung from.",
    examples: ["A pit.", "屋根から"], proposed: { block: "map.zipline", params: { speed: "How fast, as in speed=8m/s" } },
    where: "packs/main/yard.json", author: "agent" });
});

test("they are listed by count, the same words count once, and a damaged one is passed over", () => {
  const repo = repository({ "requests/torn.json": "{", "requests/later.json": { request: 2 } });
  for (const [block, need] of [["map.balloon", "Float."], ["map.zipline", "Slide."], ["map.zipline", "Swing."],
    ["map.zipline", "Swing."]]) {
    ask(repo, block, need);
  }
  const { blocks, diagnostics, status } = repo.kiln("request");
  assert.deepEqual(blocks.map(({ block, count }) => [block, count]), [["map.zipline", 2], ["map.balloon", 1]]);
  assert.deepEqual([diagnostics.map(({ code }) => code), status], [["too-new", "syntax"], 2]);
});

test("a block of that name or a near one is pointed out", () => {
  const repo = repository();
  for (const name of ["map.door", "map.doors", "door", "logic.door"]) {
    const { existing, diagnostics, files } = ask(repo, name, "A way through.");
    assert.deepEqual([existing, diagnostics[0].code, files.length], ["map.door", "block-exists", 1]);
  }
});

test("half a request is refused", () => {
  const repo = repository();
  for (const result of [repo.kiln("request", "map.zipline"), repo.kiln("request", "--need", "Slide."),
    ask(repo, "../zipline", "Slide."), ask(repo, "map.zipline", " "), ask(repo, "map.zipline", "A.", "--param", "x")]) {
    assert.equal(result.status, 3);
  }
  assert.deepEqual(repo.kiln("request").blocks, []);
});

// No command loses a document: not to another that runs meanwhile, and not to its own report.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { kiln, map, program, read, save, scratch, succeeds } from "../e2e/kiln.mjs";
import { provenance, sine, wav } from "../e2e/sounds.mjs";
import { arena, repository } from "./repository.mjs";

const RIVALS = 12;
const numbers = [...Array(RIVALS).keys()];
const idOf = (file) => JSON.parse(read(file)).id;
const together = (cwd, words) => Promise.all(numbers.map((i) =>
  new Promise((resolve) => execFile(program, words(i), { cwd }, (_, out) => resolve(JSON.parse(out))))));

test("new documents that want one name in a pack each get their own", async () => {
  const repo = repository({ "core/yard.json": arena("my.yard") });
  const results = await together(repo.path(), (i) => ["new", "map", `m${i}.twin`, "--pack", "core"]);
  assert.deepEqual(results.map(({ files }) => idOf(repo.path(files[0]))), numbers.map((i) => `m${i}.twin`));
});

test("of many that make one file, in a folder that is new too, one wins and the others are told", async () => {
  const colours = save("colours.hex", "ff0000\n00ff00\n");
  for (const round of [0, 1, 2, 3]) {
    const file = `round ${round}/deep/one.json`;
    const results = await together(scratch, (i) =>
      [...round % 2 ? ["new", "map"] : ["import", "palette", colours, "--id"], `id.n${i}`, "-o", file]);
    assert.deepEqual(numbers.filter((i) => results[i].ok).map((i) => `id.n${i}`), [idOf(file)]);
    assert.equal(results.filter(({ diagnostics }) => diagnostics[0]?.code === "exists").length, RIVALS - 1);
  }
});

test("sounds that are imported at once all reach their soundset", async () => {
  const sound = save("beep.wav", wav([sine({ seconds: 0.1 })]));
  await together(scratch, (i) => ["import", "sound", sound, "--clip", `c${i}`, "-o", "set/all.json", ...provenance]);
  assert.deepEqual(JSON.parse(read("set/all.json")).blocks.map(({ id }) => id).sort(),
    numbers.map((i) => `c${i}`).sort());
});

test("what is not a document never replaces one", () => {
  const repo = repository({ "core/yard.json": arena("my.yard") });
  const source = save("source.json", map());
  const refuses = (file, ...words) => {
    const before = read(file);
    assert.match(kiln(...words, file).diagnostics[0]?.message ?? "", /is a Kiln document/, `${words} ${file}`);
    assert.deepEqual(read(file), before);
  };
  const loose = save("loose.json", `\ufeff${JSON.stringify(map(), null, 1).replaceAll("\n", "\r\n")}`);
  for (const file of [loose, repo.path("packs/core/yard.json"), repo.path("packs/core/pack.json"),
    repo.path("kiln.json"), save("slip.json", JSON.stringify(map()).replace("]", ",]")),
    save("a.test.json", { doc: "playtest", id: "a.test" }), save("a.tape.json", { tape: 1, inputs: [] })]) {
    refuses(file, "schema", "--kind", "map", "-o");
  }
  for (const words of [["gate", source, "-o"], ["gate", source, "--sheet"], ["man", "--json", "-o"]]) {
    refuses(loose, ...words);
  }
  refuses(save("oddly named.map", map()), "pack", source, "-o");
  symlinkSync(join(scratch, loose), join(scratch, "link.png"));
  refuses("link.png", "preview", source, "-o");
  refuses("link.png", "play", source, "--heatmap");
});

test("a schema or a report replaces an earlier one", () => {
  const source = save("gated.json", map());
  for (let time = 0; time < 2; time++) {
    succeeds("schema", "--kind", "map", "-o", "again.json");
    assert.deepEqual(kiln("gate", source, "--only", "words", "--no-cache", "-o", "again.json").files, ["again.json"]);
  }
});

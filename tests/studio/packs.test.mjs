// Starting documents in packs, listing them, and what a repository's own files do.
import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { kiln, save, succeeds } from "../e2e/kiln.mjs";
import { arena, repository, town } from "./repository.mjs";

const codes = (result) => result.diagnostics.map(({ code }) => code);

test("new --pack starts the pack too, from anywhere in the repository", () => {
  const repo = town();
  assert.deepEqual(repo.within("packs/core")("new", "map", "my.map.pier", "--pack", "docks").files,
    ["../../packs/docks/pier.json", "../../packs/docks/pack.json"]);
  assert.deepEqual(repo.kiln("new", "rig", "my.rig.buoy", "-o", "packs/sea/art/buoy.json").files,
    ["packs/sea/art/buoy.json", "packs/sea/pack.json"]);
  succeeds("validate", repo.root);
});

test("new --pack never takes another document's file or id", () => {
  const repo = town();
  const before = ["yard", "pack"].map((name) => readFileSync(repo.path(`packs/town/${name}.json`)));
  const start = (kind, id, ...more) => repo.kiln("new", kind, id, "--pack", "town", ...more);
  assert.deepEqual(start("theme", "my.theme.yard", "--force").files, ["packs/town/yard-theme.json"]);
  assert.deepEqual(start("theme", "our.theme.yard").files, ["packs/town/yard-theme-2.json"]);
  assert.deepEqual(start("rig", "my.rig.pack").files, ["packs/town/pack-rig.json"]);
  assert.deepEqual(start("rig", "my.rig.kiln").files, ["packs/town/kiln-rig.json"]);
  assert.deepEqual(codes(start("map", "my.map.yard")), ["exists"]);
  assert.deepEqual(codes(start("rig", "my.rig.sign", "--force")), ["duplicate-id"]);
  assert.deepEqual(["yard", "pack"].map((name) => readFileSync(repo.path(`packs/town/${name}.json`))), before);
  assert.deepEqual(start("theme", "my.theme.yard", "--force").files, ["packs/town/yard-theme.json"]);
});

test("new --pack needs a repository, a name, and no --output", () => {
  const repo = town();
  assert.deepEqual(codes(kiln("new", "map", "a.b", "--pack", "core")), ["no-repository"]);
  for (const words of [["packs/core"], [""], ["core", "-o", "b.json"]]) {
    assert.deepEqual(codes(repo.kiln("new", "map", "a.b", "--pack", ...words)), ["usage"]);
  }
  assert.ok(!existsSync(repo.path("packs/core/b.json")));
});

test("past a cap of the brief, new warns and the repository is not valid", () => {
  const repo = repository({ "a/one.json": arena("my.map.one") });
  save(join(repo.root, "brief.json"), { brief: 1, pitch: "Two maps.", scope: { packs: 1, documents: { map: 2 } } });
  assert.deepEqual(codes(repo.kiln("new", "map", "my.map.two", "--pack", "a")), []);
  const third = repo.kiln("new", "map", "my.map.three", "--pack", "b");
  assert.equal(third.status, 2);
  assert.deepEqual(third.diagnostics.map(({ path }) => path).sort(), ["/scope/documents/map", "/scope/packs"]);
  assert.deepEqual(codes(repo.kiln("validate", ".")), ["over-scope", "over-scope"]);
  assert.equal(repo.kiln("verify", ".", "--rung", "spec").status, 1);
});

test("list gives each pack and document, and what they need", () => {
  const repo = town({ "base/pack.json": { pack: 1, notes: "Signs." } });
  repo.kiln("new", "playtest", "my.test.fair", "--map", "my.map.yard", "--pack", "town");
  const { packs, pitch, languages, status } = repo.kiln("list");
  assert.deepEqual([status, pitch, languages], [0, null, ["en"]]);
  assert.deepEqual(packs.map(({ name, notes, uses, usedBy }) => [name, notes, uses, usedBy]),
    [["base", "Signs.", [], ["core"]], ["core", "", ["base"], ["town"]], ["town", "", ["core"], []]]);
  assert.deepEqual(packs[2].documents.map(({ id, kind, file, needs }) => [id, kind, file, needs]), [
    ["my.test.fair", "playtest", "packs/town/fair.json", ["my.map.yard"]],
    ["my.map.field", "map", "packs/town/field.json", []],
    ["my.rig.post", "rig", "packs/town/post.json", []],
    ["my.map.yard", "map", "packs/town/yard.json", ["core:my.rig.lights", "my.rig.post"]],
  ]);
});

test("list narrows to a pack or a file, and says what a change to that file affects", () => {
  const repo = town();
  const ids = ({ packs }) => packs.flatMap(({ documents }) => documents.map(({ id }) => id));
  assert.deepEqual(ids(repo.kiln("list", "packs/core/")), ["my.rig.lights", "my.logic.stalls"]);
  assert.deepEqual(ids(repo.within("packs/core")("list", "art")), ["my.rig.lights"]);
  assert.equal(repo.within("packs/core")("list").packs.length, 3);
  const sign = repo.kiln("list", "packs/base/sign.json");
  assert.deepEqual([ids(sign), sign.dependants], [["my.rig.sign"], ["packs/core/stalls.json", "packs/town/yard.json"]]);
});

test("list reports what it cannot read, and lists the rest", () => {
  const repo = town({ "town/post.json": "{", "core/pack.json": { pack: 1, uses: ["bass"] } });
  rmSync(repo.path("packs/base/pack.json"));
  const listed = repo.kiln("list");
  assert.deepEqual(listed.diagnostics.map(({ file }) => file).sort(),
    ["packs/base", "packs/core/pack.json", "packs/town/post.json"]);
  assert.deepEqual([listed.status, listed.packs.map(({ documents }) => documents.length)], [1, [1, 2, 2]]);
  assert.deepEqual(codes(kiln("list")), ["no-repository"]);
  assert.equal(repo.kiln("list", "packs/none").status, 1);
});

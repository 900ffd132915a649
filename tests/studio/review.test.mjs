// What a proposal is checked with, and which errors it answers for.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { block, program, save, succeeds } from "../e2e/kiln.mjs";
import { named, note, repository, yard } from "./proposing.mjs";
import { lamp, rig } from "./repository.mjs";

const errors = (result) => result.diagnostics.filter(({ severity }) => severity === "error");
const codes = (result) => result.diagnostics.map(({ code }) => code);
const adding = (value, file = yard) => ({ file, patch: { op: "add", path: "/blocks/-", value } });
const [lights, manifest] = ["packs/core/lights.json", "packs/main/pack.json"];

const withCore = (more) => repository({
  "packs/core/pack.json": { pack: 1 }, [lights]: rig("core.lights"),
  [manifest]: { pack: 1, uses: ["core"] }, [yard]: named("main.yard", lamp("core:core.lights")), ...more,
});

function linkOut(repo, folder) {
  renameSync(join(repo.root, folder), `${repo.root} away`);
  symlinkSync(`${repo.root} away`, join(repo.root, folder));
}

test("a pack that is a link is there to be used, and to be broken", () => {
  const using = withCore();
  linkOut(using, "packs/core");
  assert.deepEqual(codes(using.offer("Rename", [note("YARD")])), []);

  const used = withCore();
  linkOut(used, "packs/main");
  assert.deepEqual(used.offer("Grow", [{ file: lights, base: used.hash(lights), content: rig("core.lights", "1m") }])
    .affected.map(({ file }) => file), [yard]);
  assert.deepEqual(errors(used.offer("Drop", [{ file: lights, base: used.hash(lights), content: rig("core.other") }]))
    .map(({ file }) => file), [yard]);
});

test("pins and a playtest's files are found wherever they lie", () => {
  const art = save("art.json", rig("art.lights"));
  for (const place of ["../shared/art.sbp", ".cache/art.sbp", "vendor/art.sbp", "packs/main/.kept/art.sbp"]) {
    const repo = repository({
      [manifest]: { pack: 1, pins: { art: `../../${place}` } }, [yard]: named("main.yard", lamp("art:art.lights")),
      "tapes/idle.json": { tape: 1, players: 2, inputs: [] },
      "packs/main/test.json": { doc: "playtest", id: "main.test", map: "yard.json", length: "1s",
        tape: "../../tapes/idle.json", forbid: "game.kill" },
    });
    succeeds("pack", art, "-o", join(repo.root, place));
    if (place.startsWith("vendor")) {
      linkOut(repo, "vendor");
    }
    assert.deepEqual(codes(repo.offer("Break", [adding(lamp("art:art.none", "other"))])), ["unknown-reference"], place);
    const [lost] = errors(repo.offer("Lose", [
      { file: manifest, patch: { op: "replace", path: "/pins/art", value: "../../../none.sbp" } }]));
    assert.deepEqual([lost.message, lost.found], ["there is no file ../none.sbp", "../../../none.sbp"]);

    const result = repo.offer("Rename", [note("YARD")]);
    assert.deepEqual(codes(result), [], place);
    repo.decide("approve", result.id);
  }
});

test("a pinned pack that a change deletes is missed", () => {
  const built = "packs/main/art.sbp";
  const repo = repository({ [manifest]: { pack: 1, pins: { art: "art.sbp" } } });
  succeeds("pack", save("art.json", rig("art.lights")), "-o", join(repo.root, built));
  assert.deepEqual(codes(repo.offer("Drop", [{ file: built, base: repo.hash(built), delete: true }])),
    ["missing-file"]);
});

test("an old error in a pack that is used refuses only what comes to need it, and is named", () => {
  const field = "packs/main/field.json";
  const repo = withCore({ "packs/core/bent.json": rig("core.bent", "-3m"), [field]: named("main.field") });
  const result = repo.offer("Rename", [note("YARD")]);
  assert.deepEqual(codes(result), ["not-verified"]);
  assert.match(result.diagnostics[0].message, /packs\/core\/bent\.json: .*radius must be/);
  repo.decide("approve", result.id);

  assert.deepEqual(codes(repo.offer("Slip", [adding(block("no.such", "slip", {}))])), ["unknown-block"]);
  const [error] = errors(repo.offer("Light", [adding(lamp("core:core.lights"), field)]));
  assert.equal(error.file, field);
  assert.match(error.message, /would need packs\/core\/bent\.json, .*radius must be/);
});

test("a change's own errors are named, however many were there before", () => {
  const slips = Array.from({ length: 60 }, (_, i) => block("no.such", `slip${i}`, {}));
  const repo = withCore({ "packs/main/a-mess.json": named("main.mess", ...slips) });
  assert.deepEqual(codes(repo.offer("Light", [adding(lamp("core:core.none", "other"))])), ["unknown-reference"]);
  const twin = { file: "packs/main/twin.json", content: rig("core.lights") };
  assert.match(errors(repo.offer("Twin", [twin]))[0].message, /packs\/core\/lights\.json has this id too/);
});

test("a proposal says how bots play each map, before and after", () => {
  const repo = repository();
  const figures = () => {
    const { length, rounds, timeouts, stuck, deaths, deathsByBlock, hash } = repo.kiln("play", yard, "--rounds", "24");
    return { meanLength: length.mean, rounds, timeouts, stuck, deaths, deathsByBlock, hash };
  };
  const before = figures();
  const { id, bots } = repo.offer("Flood it",
    [adding(block("map.level", "lava", { kind: "lava", from: "3m", max: "4m" }))], "--rung", "play");
  repo.decide("approve", id);
  assert.deepEqual(bots, [{ id: "main.yard", before, after: figures() }]);
  assert.ok(bots[0].after.meanLength < before.meanLength);
  assert.match(spawnSync(program, ["changes", "show", id, "--text"], { cwd: repo.root, encoding: "utf8" }).stdout,
    /before +mean round .*\n.*by block: none\n +after +mean round .*\n.*by block: lava \d+/);
});

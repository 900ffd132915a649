// References between the documents and the packs of a repository.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { block, kiln, read, save, scratch, soaking, succeeds } from "../e2e/kiln.mjs";
import { arena, lamp, repository, rig, town } from "./repository.mjs";

const YARD = "packs/town/yard.json";
const json = (file) => JSON.parse(readFileSync(file));
const codes = (result) => result.diagnostics.map(({ code, file }) => `${code} ${file}`);
const lineOf = (repo, { file, line }) => readFileSync(repo.path(file), "utf8").split("\n")[line - 1];

function clean(result) {
  assert.deepEqual(result.diagnostics, []);
  return result;
}

function commit(repo) {
  const git = (...words) => execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...words],
    { cwd: repo.path(), stdio: "pipe" });
  git("init");
  git("add", ".");
  git("commit", "-m", "Start");
}

// The same documents outside the repository, each pinned by hand.
function byHand(repo, name, files, uses, ...libraries) {
  const copies = Object.entries(files).map(([file, pins], index) => save(`hand/${name}-${index}.json`,
    { ...json(repo.path("packs", file)), uses: Object.fromEntries(pins.map((pin) => [pin, uses[pin]])) }));
  const built = libraries.map((library) => `hand/${library}.sbp`);
  return succeeds("pack", ...copies, ...built, "-o", `hand/${name}.sbp`).hash;
}

test("a pack has the bytes that naming every file and pinning every hash gives", () => {
  const repo = town({ "town/fair.json": arena("my.map.fair", { use: "core:my.logic.stalls/stall", id: "stall" }) });
  const uses = {};
  uses.base = byHand(repo, "base", { "base/sign.json": [] }, uses);
  uses.core = byHand(repo, "core", { "core/art/lights.json": [], "core/stalls.json": ["base"] }, uses, "base");
  const yard = { "town/yard.json": ["core"], "town/post.json": [] };
  assert.equal(clean(repo.kiln("compile", YARD)).hash, byHand(repo, "yard", yard, uses, "base", "core"));

  // The stall's sign is in base, which the fair must then pin too.
  const all = { ...yard, "town/field.json": [], "town/fair.json": ["base", "core"] };
  const whole = byHand(repo, "town", all, uses, "base", "core");
  for (const operands of [["packs/town"], ["packs/town/"], ["packs/town/pack.json"], [YARD, "packs/town"]]) {
    assert.equal(clean(repo.kiln("compile", ...operands)).hash, whole);
  }
  assert.equal(clean(repo.within("packs/town")("compile", ".")).hash, whole);
  assert.equal(clean(repo.within("packs/core/art")("compile", "../../town", repo.path(YARD))).hash, whole);
  symlinkSync(repo.path("packs/town"), join(scratch, "shortcut"));
  assert.equal(succeeds("compile", "shortcut").hash, whole);
  assert.deepEqual(repo.kiln("compile", "packs/town/field.json").libraries, []);
});

test("pack leaves the libraries beside its pack, where they are found again", () => {
  const repo = town();
  const packed = clean(repo.kiln("pack", "packs/town", "-o", "out/town.sbp"));
  assert.deepEqual(packed.libraries.map(({ name }) => name), ["base", "core"]);
  assert.equal(packed.libraries[1].hash, repo.kiln("compile", "packs/core").hash);
  cpSync(repo.path("out"), join(scratch, "shipped"), { recursive: true });
  const play = ["--id", "my.map.yard", "--bots", "2", "--rounds", "1"];
  assert.equal(succeeds("play", "shipped/town.sbp", ...play).hash,
    clean(repo.kiln("play", "packs/town", ...play)).hash);
  rmSync(join(scratch, "shipped/libraries"), { recursive: true });
  assert.deepEqual(codes(kiln("play", "shipped/town.sbp")), ["missing-library shipped/town.sbp"]);
});

test("a manifest pins a built pack, with the libraries that came with it", () => {
  const maker = town();
  const { hash } = clean(maker.kiln("pack", "packs/core", "-o", "out/props.sbp"));
  const pins = { props: "../../vendor/props.sbp" };
  const repo = repository({
    "a/pack.json": { pack: 1, pins }, "a/yard.json": arena("my.map.yard", lamp("props:my.rig.lights")),
  });
  assert.deepEqual(codes(repo.kiln("validate", "packs/a/yard.json")), ["missing-file packs/a/pack.json"]);
  cpSync(maker.path("out"), repo.path("vendor"), { recursive: true });
  const packed = clean(repo.kiln("pack", "packs/a", "-o", "out/a.sbp"));
  assert.deepEqual(packed.documents[0].libraries, { props: hash });
  assert.equal(readdirSync(repo.path("out/libraries")).length, 2);
});

test("an error in a dependency is at its own line, and the user's own errors come with it", () => {
  const repo = town({ "base/sign.json": rig("my.rig.sign", "-3m") });
  repo.put("town/yard.json", arena("my.map.yard", lamp("core:my.rig.lights"), block("nothing.known", "slab", {})));
  for (const command of ["validate", "lint", "compile", "play"]) {
    const result = repo.kiln(command, YARD);
    assert.deepEqual(codes(result), ["out-of-range packs/base/sign.json", `unknown-block ${YARD}`]);
    assert.match(lineOf(repo, result.diagnostics[0]), /-3m/);
  }
  clean(repo.kiln("validate", "packs/town/field.json"));
  assert.equal(codes(repo.kiln("validate", ".")).length, 2);
});

test("a sibling that is not JSON is reported in place of the references to it", () => {
  const repo = town({ "town/post.json": '{"doc": "rig", "id": "my.rig.post",\n"blocks": [,]}' });
  const { diagnostics } = repo.kiln("validate", YARD);
  assert.deepEqual(diagnostics.map(({ file, line }) => [file, line]), [["packs/town/post.json", 2]]);
  clean(repo.kiln("validate", "packs/town/field.json"));
});

test("a cycle, a missing pack and a shared id each say where", () => {
  const cycle = town({ "base/pack.json": { pack: 1, uses: ["town"] } });
  const [looped, ...more] = cycle.kiln("compile", YARD).diagnostics;
  assert.deepEqual(more, []);
  assert.match(looped.message, /town uses core, which uses base, which uses town$/);
  assert.deepEqual([looped.code, looped.file, looped.path], ["pack-cycle", "packs/town/pack.json", "/uses/0"]);

  const missing = town({ "town/pack.json": { pack: 1, uses: ["kore"] } });
  assert.deepEqual(codes(missing.kiln("validate", YARD)), ["missing-pack packs/town/pack.json"]);
  assert.equal(clean(missing.kiln("validate", "--fix", YARD)).fixed, 1);

  const twins = town({ "town/copy.json": rig("my.rig.post"), "base/field.json": arena("my.map.field") });
  const [within] = twins.kiln("validate", YARD).diagnostics;
  assert.deepEqual([within.code, within.file, within.message],
    ["duplicate-id", "packs/town/post.json", "packs/town/copy.json has the id my.rig.post too"]);
  assert.match(twins.kiln("validate", "packs").diagnostics[1].message,
    /packs\/base\/field.json has the id my.map.field/);
});

test("a reference into an unlisted pack says what to add, and --fix adds it", () => {
  const cases = [["base:my.rig.sign", { pack: 1, uses: ["core"] }], ["my.rig.sign/lantern", { pack: 1 }]];
  for (const [name, manifest] of cases) {
    const repo = town({ "town/pack.json": manifest, "town/yard.json": arena("my.map.yard", lamp(name)) });
    const result = repo.kiln("validate", YARD);
    assert.deepEqual(codes(result), [`unlisted-pack ${YARD}`, "unlisted-pack packs/town/pack.json"]);
    assert.match(result.diagnostics[0].hint, /Add "base" to "uses" in packs\/town\/pack.json/);
    clean(repo.kiln("validate", "--fix", YARD));
    assert.deepEqual(json(repo.path("packs/town/pack.json")).uses, [...manifest.uses ?? [], "base"]);
    assert.match(json(repo.path(YARD)).blocks.at(-1).p.rig, /^base:my.rig.sign/);
  }
});

test("a manifest is repaired, however many errors come before its own", () => {
  const sixty = (make) => Array.from({ length: 60 }, (_, i) => make(i));
  const maps = Object.fromEntries(sixty((i) => [`town/m${i}.json`, arena(`my.m${i}`, lamp("base:my.rig.sign"))]));
  const repo = town(maps);
  clean(repo.kiln("validate", ".", "--fix"));
  assert.deepEqual(json(repo.path("packs/town/pack.json")).uses, ["core", "base"]);

  const crowded = town({
    "town/a.json": arena("my.a", ...sixty((i) => block("nothing.known", `slab${i}`, {}))),
    "town/b.json": arena("my.b", ...sixty((i) => lamp("base:my.rig.sign", `lamp${i}`))),
  });
  assert.equal(crowded.kiln("validate", ".", "--fix").fixed, 1);
  clean(crowded.kiln("validate", "packs/town/b.json"));
});

test("no fix is offered that would make a cycle, or that is one of several", () => {
  const repo = town({
    "base/back.json": arena("my.map.back", lamp("town:my.rig.post")),
    "town/typo.json": arena("my.map.typo", lamp("my.rig.lihgts/lantern")),
  });
  const [back, ...more] = repo.kiln("validate", "packs/base/back.json").diagnostics;
  assert.deepEqual([back.fix, more], [undefined, []]);
  assert.match(back.hint, /cycle/);
  const [typo] = repo.kiln("validate", "packs/town/typo.json").diagnostics;
  assert.deepEqual([typo.hint, typo.fix], ['Did you mean "core:my.rig.lights/lantern"?', undefined]);
});

test("a pin by hand that the manifest contradicts is refused", () => {
  const repo = town();
  repo.put("town/yard.json", { ...json(repo.path(YARD)), uses: { core: "0".repeat(64) } });
  assert.deepEqual(codes(repo.kiln("validate", YARD)), [`stale-pin ${YARD}`]);
});

const playtest = { doc: "playtest", id: "my.test.yard", map: "my.map.yard", bots: 2, length: "1s",
  assert: [{ until: "1s", that: "game.alive == 2" }] };

test("the root stands for its own files and its packs, and not for the copies beside them", () => {
  const repo = town({ "town/tests/yard.json": playtest });
  repo.put("../templates/map/broken.json", '{"doc": "playtest",');
  assert.equal(repo.kiln("fmt", "--check", ".").diagnostics.length, 11);
  assert.equal(clean(repo.kiln("fmt", ".")).files.length, 11);
  for (const folder of [".", "packs", "packs/town", "packs/town/pack.json"]) {
    clean(repo.kiln("validate", folder));
    assert.equal(repo.kiln("lint", folder).ok, true);
    assert.equal(clean(repo.kiln("test", folder)).passed, 1);
    assert.equal(repo.kiln("verify", folder, "--rung", "spec").ok, true);
  }
  assert.match(repo.kiln("compile", ".").diagnostics[0].message, /takes one pack, and base and core are two/);
  repo.put("stray.json", rig("my.rig.stray"));
  repo.put("bare/rig.json", rig("my.rig.bare"));
  assert.deepEqual(codes(repo.kiln("validate", ".")), ["missing-manifest packs/bare", "no-pack packs/stray.json"]);
});

test("diff and verify see the libraries as they were in a revision", () => {
  const repo = town({ "town/yard.test.json": playtest });
  commit(repo);
  assert.equal(clean(repo.kiln("diff", YARD, "--against", "HEAD")).identical, true);
  const before = repo.kiln("compile", "packs/core").hash;
  cpSync(repo.path(), join(scratch, "before"), { recursive: true });
  cpSync(repo.path(YARD), join(scratch, "yard-copy.json"));

  repo.put("core/art/lights.json", rig("my.rig.lights", "0.9m"));
  repo.put("town/post.json", rig("my.rig.post", "0.7m"));
  for (const against of ["HEAD", "../before/packs/town"]) {
    const changes = clean(repo.kiln("diff", "packs/town", "--id", "my.map.yard", "--against", against));
    assert.deepEqual(changes.documents, ["my.rig.post"]);
    assert.ok(JSON.stringify(changes.header[0].old).includes(before));
  }
  assert.equal(clean(repo.kiln("diff", YARD, "--against", "../yard-copy.json")).identical, true);

  repo.put("core/art/lights.json", rig("my.rig.renamed"));
  for (const against of ["HEAD", "../before"]) {
    const { regressions } = repo.kiln("verify", ".", "--against", against, "--rung", "spec");
    assert.deepEqual(regressions.map(({ id }) => id), ["my.map.yard", "my.test.yard"]);
  }
});

test("every command that takes content takes a pack's folder", () => {
  const repo = town();
  const yard = ["packs/town", "--id", "my.map.yard"];
  clean(repo.kiln("explain", ...yard));
  clean(repo.kiln("export", "geometry", ...yard));
  clean(repo.kiln("probe", ...yard, "--until", "2t", "--watch", "game.alive"));
  clean(repo.kiln("preview", ...yard, "--size", "160x90", "--at", "2t", "-o", "out/a.png", "--record", "out/a.sbr"));
  clean(repo.kiln("replay", "out/a.sbr"));
  const sweep = ["--param", "ground.size.x", "--from", "18m", "--to", "20m", "--steps", "2",
    "--rounds", "2", "--bots", "2"];
  assert.equal(repo.kiln("tune", ...yard, ...sweep).steps.length, 2);
  assert.equal(repo.kiln("gate", "packs/town", "--only", "static", "--no-cache").hash,
    repo.kiln("compile", "packs/town").hash);
});

test("a library's assets are found beside its documents, and go with its pack", () => {
  const sounds = json("content/examples/clip/minimal.json");
  const bytes = readFileSync(`content/examples/clip/assets/${sounds.blocks[0].p.file.hash}.ogg`);
  const asset = `assets/${sounds.blocks[0].p.file.hash}.ogg`;
  const repo = town({ "core/audio/sounds.json": sounds, [`core/audio/${asset}`]: bytes });
  assert.equal(clean(repo.kiln("pack", YARD, "-o", "out/yard.sbp")).libraries.length, 2);
  assert.deepEqual(read(repo.path("out/libraries", asset)), bytes);
  assert.equal(repo.kiln("credits", "packs/town").credits[0].assets.length, 1);

  writeFileSync(repo.path("packs/core/audio", asset), "altered");
  const altered = ["altered-asset packs/core/audio/sounds.json"];
  assert.deepEqual(codes(repo.kiln("validate", YARD)), altered);
  assert.deepEqual(codes(repo.kiln("pack", YARD, "-o", "out/again.sbp")), altered);
});

test("a long chain of packs resolves, and each is compiled into the next", () => {
  const length = soaking ? 100 : 12;
  const files = { "p0/rig.json": rig("my.rig.r0") };
  for (let i = 1; i < length; i++) {
    files[`p${i}/pack.json`] = { pack: 1, uses: [`p${i - 1}`] };
    files[`p${i}/rig.json`] = rig(`my.rig.r${i}`);
    files[`p${i}/map.json`] = arena(`my.map.m${i}`, lamp(`p${i - 1}:my.rig.r${i - 1}`));
  }
  const repo = repository(files);
  clean(repo.kiln("validate", "."));
  assert.equal(clean(repo.kiln("compile", `packs/p${length - 1}`)).libraries.length, length - 1);
});

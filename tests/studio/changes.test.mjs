// kiln propose and kiln changes.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { at, block, program, run, scratch } from "../e2e/kiln.mjs";
import { named, note, repository, yard } from "./proposing.mjs";

const parts = "packs/main/parts.json";
const tower = (height) => ({ doc: "logic", id: "main.parts",
  groups: { tower: { blocks: [block("map.solid", "wall", { at: at(0, 0), size: at(1, height) })] } } });
const towered = (id) => named(id, { use: "main.parts/tower", id: "left", at: at(-8, 0) });
const errors = (result) => result.diagnostics.filter(({ severity }) => severity === "error");
const text = (repo, ...words) => spawnSync(program, [...words, "--text"], { cwd: repo.root, encoding: "utf8" }).stdout;

test("a proposal touches no content, and says what differs, what it bears on and how that looks", () => {
  const repo = repository({ [parts]: tower(1), [yard]: towered("main.yard") });
  const before = repo.content();
  const result = repo.offer("Raise the towers", [{ file: parts, base: repo.hash(parts),
    patch: [{ op: "replace", path: "/groups/tower/blocks/wall/p/size", value: at(1, 2) }] }], "--rung", "boot");
  assert.deepEqual([errors(result), result.status === 1, repo.content()], [[], false, before]);
  assert.deepEqual(result.edits[0].differences,
    [{ path: "/groups/tower/blocks/wall/p/size", old: at(1, 1), new: at(1, 2) }]);
  assert.deepEqual(result.affected, [{ file: yard, id: "main.yard", kind: "map" }]);
  assert.equal(result.verify.headline, "Checked 1 map and 0 playtests: every file is valid and " +
    "each map starts and runs alike twice. Not run: playtesting and the look checks.");
  assert.doesNotMatch(repo.read(`changes/${result.id}.json`).toString(), /scratch/);
  assert.deepEqual(readdirSync(join(repo.root, ".kiln/scratch/0")), []);

  const [picture] = result.pictures;
  assert.ok(picture.shows === "both" && picture.pixels > 100);
  const drawn = repo.read(picture.file);
  rmSync(join(repo.root, "out"), { recursive: true });
  assert.match(text(repo, "changes", "show", "towers"), /size {2}\["1m", "1m"\] -> \["1m", "2m"\][^]*main\.yard\.png/);
  assert.deepEqual(repo.read(picture.file), drawn);
});

test("a new map is pictured as it will be, and a deleted one as it was", () => {
  const repo = repository();
  const { pictures, edits } = repo.offer("Replace", [{ file: "packs/main/new.json", content: named("main.new") },
    { file: yard, base: repo.hash(yard), delete: true }]);
  assert.deepEqual(edits.map(({ action }) => action), ["create", "delete"]);
  assert.deepEqual(pictures.map(({ id, shows, file }) => [id, shows, repo.read(file).toString("latin1", 1, 4)]),
    [["main.new", "after", "PNG"], ["main.yard", "before", "PNG"]]);
});

test("a playtest that a change breaks is a regression in its report", () => {
  const repo = repository({ "packs/main/yard.test.json": { doc: "playtest", id: "main.test", map: "main.yard",
    length: "3s", tape: { players: 2, inputs: [] }, forbid: "game.kill" } });
  const result = repo.offer("Flood it", [{ file: yard, patch: [{ op: "add", path: "/blocks/-",
    value: block("map.level", "lava", { kind: "lava", from: "3m", max: "4m" }) }] }], "--rung", "play");
  assert.deepEqual(errors(result), []);
  assert.deepEqual(result.verify.regressions.map(({ id }) => id), ["main.test"]);
  assert.match(text(repo, "changes", "show", result.id), /REGRESSION: main\.test passed in the base/);
});

test("errors that a change has or causes refuse it, and others' errors do not", () => {
  const repo = repository({ [parts]: tower(1), [yard]: towered("main.yard"),
    "packs/main/old.json": named("main.old", block("map.solid", "bad", { size: "wide" })) });
  const refused = (...edits) => errors(repo.offer("Try", edits)).map(({ file }) => file);
  assert.deepEqual(refused({ file: yard, patch: { op: "add", path: "/blocks/ground/p/materal", value: "ice" } }),
    [yard]);
  assert.deepEqual(refused({ file: parts, base: repo.hash(parts), delete: true }), [yard]);
  assert.ok(refused({ file: "packs/main/new.json", content: { name: "NOT A DOCUMENT" } }).length > 0);
  assert.ok(refused({ file: "packs/main/a-twin.json", content: named("main.yard") }).length > 0);
  assert.deepEqual(repo.statuses(), {});
  assert.ok(repo.offer("Rename", [note("YARD")]).diagnostics.some(({ code }) => code === "not-verified"));
  assert.deepEqual(repo.statuses(), { Rename: "proposed" });
});

test("each mistake in the edits is named", () => {
  const repo = repository();
  symlinkSync(scratch, join(repo.root, "packs/away"));
  const fresh = { content: named("main.new") };
  const mistakes = [
    ...["../out.json", join(scratch, "out.json"), "packs/../.mcp.json", "packs/main/.hidden.json", "changes/x.json",
      "packs/main/Makefile", "yard.json"].map((file) => [{ file, ...fresh }, "bad-path"]),
    [{ file: "packs/away/new.json", ...fresh }, "linked"],
    [{ file: yard, ...fresh }, "exists"],
    [{ file: yard, delete: true }, "exists"],
    [{ ...note("A"), base: "0".repeat(64) }, "stale"],
    [note("A", "packs/main/none.json"), "missing-file"],
    [{ file: yard, pach: [] }, "unknown-key"],
    [{ ...note("A"), delete: true }, "bad-edit"],
    [{ file: "kiln.json", base: repo.hash("kiln.json"), delete: true }, "bad-path"],
  ];
  assert.deepEqual(repo.offer("Try", mistakes.map(([edit]) => edit)).diagnostics.map(({ code }) => code),
    mistakes.map(([, code]) => code));
  assert.equal(repo.offer("Two\nlines", [note("A")]).status, 3);
  assert.equal(run(["changes"]).diagnostics[0].code, "no-repository");
  assert.match(repo.kiln("changes", "aprove", "x").diagnostics[0].hint, /"changes approve"/);
  assert.equal(repo.kiln("changes", "list").diagnostics[0].hint,
    "Use one of: changes, changes show, changes approve, changes reject, changes undo.");
  assert.match(text(repo, "changes", "--help"), /kiln changes approve/);
});

test("undo restores the exact bytes by a new change, and history only grows", () => {
  const [old, asset] = ["packs/main/old.json", "packs/main/deep/assets/noise.ogg"];
  const repo = repository({ [old]: named("main.old"), "out/noise": Buffer.from([0, 255, 10, 0xc3]),
    [yard]: `\ufeff${JSON.stringify(named("main.yard"), null, "\t").replaceAll("\n", "\r\n")}` });
  chmodSync(join(repo.root, yard), 0o640);
  const before = repo.content();
  const id = repo.propose("Rework", [note("NEW"), { file: old, base: repo.hash(old), delete: true },
    { file: asset, from: "out/noise" }]);
  const proposed = repo.json(`changes/${id}.json`);
  repo.decide("approve", id, "--by", "Zoë", "--reason", "Good.");
  const after = repo.content();
  assert.deepEqual([repo.json(yard).name, after[old], repo.read(asset)], ["NEW", undefined, repo.read("out/noise")]);
  assert.equal(statSync(join(repo.root, yard)).mode & 0o777, 0o640);
  assert.equal(repo.refusal("approve", id).code, "wrong-status");

  const undo = repo.decide("undo", id);
  assert.deepEqual([repo.content(), existsSync(join(repo.root, "packs/main/deep")), undo.undoes], [before, false, id]);
  repo.decide("undo", undo.id);
  assert.deepEqual(repo.content(), after);
  assert.deepEqual(repo.statuses(), { Rework: "applied", "Undo: Rework": "undone", "Undo: Undo: Rework": "applied" });

  const { history, ...rest } = repo.json(`changes/${id}.json`);
  assert.deepEqual({ ...rest, history: history.slice(0, 1) }, proposed);
  assert.deepEqual(history.map(({ event }) => event), ["proposed", "applied", "undone", "applied"]);
  assert.deepEqual([history[1].by, history[1].reason], ["Zoë", "Good."]);
});

test("undo says why it cannot", () => {
  const repo = repository();
  const first = repo.propose("First", [note("ONE"), { file: parts, content: tower(1) }]);
  assert.equal(repo.refusal("undo", first).code, "wrong-status");
  repo.decide("approve", first);
  const second = repo.decide("approve", repo.propose("Second", [note("TWO")])).id;
  assert.equal(repo.refusal("undo", first).hint, `Undo ${second} first.`);
  repo.decide("undo", second);

  repo.save("packs/main/user.json", towered("main.user"));
  const before = repo.content();
  assert.equal(repo.refusal("undo", first).file, "packs/main/user.json");
  assert.deepEqual(repo.content(), before);
});

test("a changed base makes a proposal stale, and one that has become invalid is not applied", () => {
  const repo = repository({ [parts]: tower(1) });
  const [stale, adding] = [repo.propose("Rename", [note("ONE")]),
    repo.propose("Add", [{ file: "packs/main/new.json", content: towered("main.new") }])];
  repo.kiln("edit", yard, "--patch", JSON.stringify(note("BY HAND").patch));
  rmSync(join(repo.root, parts));
  assert.match(repo.refusal("approve", stale).message, /stale: packs\/main\/yard.json has changed/);
  assert.equal(repo.refusal("approve", adding).file, "packs/main/new.json");

  repo.propose("Rename again", [note("ONE")], "--supersedes", stale);
  repo.decide("reject", adding);
  assert.deepEqual(repo.statuses(), { Rename: "superseded", Add: "rejected", "Rename again": "proposed" });
  assert.equal(errors(repo.offer("Thrice", [note("ONE")], "--supersedes", stale))[0].code, "wrong-status");
});

test("a stack is checked as if applied, is approved in order, and falls with its base", () => {
  const repo = repository();
  const use = { file: yard, base: repo.hash(yard), content: towered("main.yard") };
  assert.equal(repo.offer("Use", [use]).ok, false);
  const base = repo.propose("Parts", [{ file: parts, content: tower(1) }]);
  const middle = repo.propose("Use", [use], "--after", base);
  const top = repo.propose("Name", [note("TOWERS")], "--after", middle);
  repo.propose("Above", [note("MORE TOWERS")], "--after", top);
  assert.equal(repo.refusal("approve", middle).code, "out-of-turn");

  repo.decide("approve", base);
  repo.decide("approve", middle);
  assert.deepEqual(repo.statuses(), { Parts: "applied", Use: "applied", Name: "proposed", Above: "proposed" });
  repo.decide("reject", top);
  assert.equal(repo.kiln("changes", "--status", "stale").changes[0].staleness,
    `it is stacked on ${top}, which is rejected`);
});

test("of alternatives one wins, even when all are approved at once", async () => {
  const repo = repository();
  const ids = ["a", "b", "c"].map((name) => repo.propose(`Option ${name}`,
    [{ file: `packs/main/${name}.json`, content: { ...tower(1), id: `main.${name}` } }], "--group", "towers"));
  assert.equal(repo.offer("Both", [note("A")], "--after", `${ids[0]},${ids[1]}`).diagnostics[0].code, "bad-stack");

  // What supersedes one of them is an alternative too.
  ids[2] = repo.propose("Option d", [{ file: parts, content: tower(2) }], "--supersedes", ids[2]);
  const results = await Promise.all(ids.map((id) => repo.start("changes", "approve", id)));
  assert.equal(results.filter(({ ok }) => ok).length, 1);
  assert.deepEqual(Object.values(repo.statuses()).sort(), ["applied", "rejected", "rejected", "superseded"]);
  assert.equal(Object.keys(repo.content()).length, 3);
});

test("a group has one winner, however late an alternative comes", () => {
  const repo = repository();
  const option = (name) => [`Option ${name}`,
    [{ file: `packs/main/${name}.json`, content: { ...tower(1), id: `main.${name}` } }], "--group", "towers"];
  const first = repo.decide("approve", repo.propose(...option("a"))).id;
  assert.equal(errors(repo.offer(...option("b")))[0]?.code, "group-decided");

  const undo = repo.decide("undo", first).id;
  const late = repo.propose(...option("b"));
  const again = repo.decide("undo", undo).id;
  assert.match(repo.refusal("approve", late).message, /stale: its alternative .* is applied/);

  const last = repo.decide("undo", again).id;
  repo.decide("approve", late);
  assert.equal(repo.refusal("undo", last).hint, `Undo ${late} first.`);
  assert.equal(existsSync(join(repo.root, "packs/main/a.json")), false);
});

test("a repository's settings and manifests are checked like its documents", () => {
  const repo = repository();
  for (const file of ["kiln.json", "packs/main/pack.json"]) {
    const [error] = errors(repo.offer("Try", [{ file, patch: { op: "add", path: "/nonsense", value: 1 } }]));
    assert.deepEqual([error.code, error.file], ["unknown-key", file]);
  }
});

test("a change's file is input like any other", () => {
  const repo = repository();
  const id = repo.propose("Add", [{ file: parts, content: tower(1) }]);
  const sound = repo.json(`changes/${id}.json`);
  const edited = (members) => ({ ...sound, edits: [{ ...sound.edits[0], ...members }] });
  symlinkSync(scratch, join(repo.root, "packs/away"));
  for (const [record, code] of [
    ...["../out.json", "packs/main/../../.mcp.json", "changes/x.json"].map((file) => [edited({ file }), "damaged"]),
    [edited({ file: "packs/away/out.json" }), "stale"],
    [edited({ after: { ...sound.edits[0].after, text: "{}" } }), "damaged"],
    [{ ...sound, title: "\u001b[2J" }, "damaged"],
    [{ ...sound, history: [{ event: "stale", at: "", by: "" }] }, "damaged"],
    [{ ...sound, after: [id] }, "stale"],
    [{ ...sound, change: 2 }, "too-new"],
    ["<<<<<<< HEAD", "syntax"],
  ]) {
    repo.save(`changes/${id}.json`, record);
    assert.equal(repo.refusal("approve", id).code, code);
  }
  assert.deepEqual([existsSync(join(scratch, "out.json")), existsSync(join(repo.root, parts))], [false, false]);
  assert.equal(repo.kiln("changes").status, 2);

  repo.save(`changes/${id}.json`, { ...sound, review: { verify: { headline: "\u001b[2J" }, affected: 1,
    warnings: [7], pictures: [{ file: "kiln.json" }] } });
  assert.deepEqual(repo.kiln("changes", "show", id).pictures, []);
  assert.ok(!text(repo, "changes", "show", id).includes("\u001b"));
});

test("--commit commits just the change's files, with its text as it was given", () => {
  const [odd, other, old] = ["packs/main/[ab]*.json", "packs/main/a.json", "packs/main/old.json"];
  const repo = repository({ [old]: named("main.old"), [other]: tower(1) });
  const git = (...words) => execFileSync("git", words, { cwd: repo.root, encoding: "utf8", stdio: "pipe" });
  const title = "--amend $(touch oops) `x` #1";
  const id = repo.propose(title, [note("NEW"), { file: odd, content: { ...tower(1), id: "main.odd" } },
    { file: old, base: repo.hash(old), delete: true }]);
  const outside = run(["changes", "approve", id, "--commit"],
    { cwd: repo.root, env: { ...process.env, GIT_CEILING_DIRECTORIES: scratch } });
  assert.deepEqual([outside.diagnostics[0].code, repo.statuses()], ["no-git", { [title]: "proposed" }]);

  git("init");
  git("config", "user.name", "Tester");
  git("config", "user.email", "tester@example.com");
  git("config", "commit.gpgsign", "false");
  git("add", "packs");
  git("commit", "-m", "Start");
  repo.save(other, tower(2));
  git("add", other);

  // What is staged of one of its own files would be lost.
  const base = repo.read(yard);
  repo.save(yard, named("main.staged"));
  git("add", yard);
  repo.save(yard, base);
  const { code, file } = repo.refusal("approve", id, "--commit");
  assert.deepEqual([code, file, repo.statuses()], ["staged", yard, { [title]: "proposed" }]);
  assert.match(git("show", `:${yard}`), /main\.staged/);
  git("reset", "--", yard);
  git("add", "changes");

  // A hook may run kiln.
  chmodSync(join(scratch, repo.save(".git/hooks/pre-commit", `#!/bin/sh\nexec '${program}' changes\n`)), 0o755);
  assert.equal(repo.decide("approve", id, "--commit").commit, git("rev-parse", "HEAD").trim());
  assert.equal(git("show", "--no-renames", "--name-status", "--format=%s"),
    `${title}\n\nA\tchanges/${id}.json\nA\t${odd}\nD\t${old}\nM\t${yard}\n`);
  assert.equal(git("diff", "--cached", "--name-only"), `${other}\n`);

  repo.save(".git/hooks/pre-commit", "#!/bin/sh\nexit 1\n");
  const refused = repo.kiln("changes", "undo", id, "--commit");
  assert.deepEqual([refused.diagnostics[0].code, refused.commit, repo.statuses()[title]],
    ["not-committed", null, "undone"]);
});

// kiln init: what it makes, and what it leaves alone when it is run again.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readFileSync, readlinkSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import test from "node:test";
import Ajv from "ajv/dist/2020.js";
import { filesUnder, kiln, read, run, save, scratch, succeeds } from "../e2e/kiln.mjs";

const LEDGER = ".generated.json";
const text = (file) => read(file).toString();
const json = (file) => JSON.parse(text(file));
const exists = (file) => existsSync(join(scratch, file));
const sha = (content) => createHash("sha256").update(content).digest("hex");
const codes = (result) => result.diagnostics.map(({ code, file }) => [code, file].join(" ").trim());
const under = (folder, pattern = /./) => filesUnder(join(scratch, folder), pattern);
const snapshot = (folder) =>
  Object.fromEntries(under(folder).map((file) => [relative(join(scratch, folder), file), sha(readFileSync(file))]));

const made = succeeds("init", "fresh");

function copy(name) {
  cpSync(join(scratch, "fresh"), join(scratch, name), { recursive: true });
  return (path) => join(name, path);
}

// As if an earlier Kiln had generated these files.
function age(at, files) {
  const ledger = json(at(LEDGER));
  for (const [path, content] of Object.entries(files)) {
    save(at(path), content);
    ledger.files[path] = sha(content);
  }
  save(at(LEDGER), ledger);
}

test("a new repository is valid and laid out, and git ignores only what is scratch", () => {
  const at = copy("tracked");
  assert.deepEqual(made.files, ["kiln.json", "brief.json", "packs/core/pack.json", ".gitignore"]
    .map((file) => `fresh/${file}`));
  assert.ok(["changes", "requests", "out"].map(at).every(exists));
  succeeds("validate", "tracked");
  succeeds("fmt", "tracked", "--check");

  save(at("out/a.png"), "");
  save(at(".kiln/lock"), "");
  const git = (...words) => execFileSync("git", words, { cwd: join(scratch, "tracked"), stdio: "pipe" }).toString();
  git("init");
  assert.deepEqual(git("-c", "core.excludesFile=", "ls-files", "--others", "--exclude-standard").trim().split("\n"),
    Object.keys(snapshot("fresh")).sort());
});

test("it holds every page, block and document that Kiln ships", () => {
  const shelves = { templates: "templates", tests: "templates", recipes: "recipes", examples: "examples",
    proof: "examples/proof" };
  for (const [from, to] of Object.entries(shelves)) {
    for (const file of filesUnder(`content/${from}`, /\.json$/)) {
      assert.deepEqual(read(join("fresh", to, relative(`content/${from}`, file))), readFileSync(file), file);
    }
  }
  assert.deepEqual(filesUnder("docs", /\.md$/).filter((page) => !exists(join("fresh", page))), []);
  succeeds("validate", "fresh/examples/clip/workshop.json", "fresh/examples/proof/map/backyard.json");
});

test("no link in its pages is broken, and only those that would be are taken out", () => {
  for (const page of under("fresh", /\.md$/)) {
    for (const [, target] of text(page).matchAll(/\]\((?!https:)([^)#]+)/g)) {
      assert.ok(existsSync(join(dirname(page), target)), `${page}: ${target}`);
    }
  }
  assert.match(readFileSync("docs/rendering.md", "utf8"), /\[`kiln\/draw\.h`\]\(\.\.\/include/);
  assert.match(text("fresh/docs/rendering.md"), /^`kiln\/draw\.h` declares/m);
  assert.equal(text("fresh/docs/commands.md"), readFileSync("docs/commands.md", "utf8"));
});

test("the editor's schemas accept what is valid, and refuse a misspelt key", () => {
  const ajv = new Ajv({ validateSchema: false, code: { optimize: false } });
  under("fresh/schema").forEach((file) => ajv.addSchema(json(file), relative(join(scratch, "fresh"), file)));
  const samples = {
    "/kiln.json": ["kiln.json"],
    "/brief.json": ["brief.json"],
    "/packs/*/pack.json": ["packs/core/pack.json"],
    "/packs/**/*.json": under("fresh/templates"),
  };
  const settings = json("fresh/.vscode/settings.json")["json.schemas"];
  assert.deepEqual(settings.map(({ fileMatch }) => fileMatch[0]), Object.keys(samples));
  for (const { fileMatch: [pattern], url } of settings) {
    const accepts = ajv.getSchema(join(url));
    for (const file of samples[pattern]) {
      const content = json(resolve(scratch, "fresh", file));
      assert.ok(accepts(content), file);
      assert.ok(!accepts({ ...content, misspelt: 1 }), file);
    }
  }
});

test("the manual's three files are valid", () => {
  const at = copy("manual");
  const shown = [...readFileSync("docs/repository.md", "utf8").matchAll(/### (\S+)\n\n```json\n([^`]*)/g)];
  assert.equal(shown.length, 3);
  shown.forEach(([, name, content]) => save(at(name === "pack.json" ? "packs/core/pack.json" : name), content));
  save(at("packs/props/pack.json"), { pack: 1 });
  succeeds("pack", at("templates/rig/basic.json"), "-o", at("vendor/art.sbp"));
  succeeds("validate", "manual");
});

test("running it again changes nothing, and what the author deleted stays deleted", () => {
  const at = copy("again");
  for (const path of ["brief.json", "packs", ".gitignore"]) {
    rmSync(join(scratch, at(path)), { recursive: true });
  }
  const before = snapshot("again");
  assert.deepEqual(succeeds("init", "again/").generated,
    { written: 0, current: made.generated.written, kept: [], removed: [] });
  assert.deepEqual(snapshot("again"), before);
});

test("an upgrade refreshes and removes Kiln's files, however git saved them", () => {
  const at = copy("old");
  age(at, { "docs/gate.md": "Old\n", "AGENTS.md": "Old\nguide\n", "examples/gone/a.json": "{}\n" });
  save(at("AGENTS.md"), "\ufeffOld\r\nguide\r\n");
  rmSync(join(scratch, at("schema/1/map.json")));
  const { written, kept, removed } = succeeds("init", "old").generated;
  assert.deepEqual([written, kept, removed], [3, [], ["examples/gone/a.json"]]);
  assert.deepEqual(snapshot("old"), snapshot("fresh"));
  assert.ok(!exists(at("examples/gone")));
});

test("an upgrade keeps what was edited, and offers Kiln's version once", () => {
  const at = copy("edited");
  age(at, { "AGENTS.md": "Old\n", "docs/gone.md": "Old\n" });
  const mine = ["AGENTS.md", "docs/gone.md", "docs/gate.md", "docs/ours.md", "brief.json", "packs/core/pack.json"];
  mine.forEach((path) => save(at(path), "Mine\n"));

  const upgraded = kiln("init", "edited");
  assert.deepEqual([upgraded.status, codes(upgraded)], [2, ["kept edited/AGENTS.md"]]);
  assert.equal(text(at(".kiln/fresh/AGENTS.md")), text("fresh/AGENTS.md"));
  assert.deepEqual(succeeds("init", "edited").generated.kept, ["AGENTS.md", "docs/gate.md"]);
  mine.forEach((path) => assert.equal(text(at(path)), "Mine\n", path));
});

test("a folder that is in use keeps all that it had", () => {
  const root = "my gäme";
  const mine = { "AGENTS.md": "Ours\n", ".mcp.json": "{}", "kiln.json": '{"repository": 1}', "brief.json": "{",
    "packs/town/pack.json": '{"pack": 1}' };
  Object.entries(mine).forEach(([path, content]) => save(join(root, path), content));
  save(join(root, ".gitignore"), "\ufeffout/\r\n*.log");
  mkdirSync(join(scratch, root, "docs"));
  symlinkSync("nowhere", join(scratch, root, "docs/gate.md"));

  assert.deepEqual(kiln("init", root).generated.kept, [".mcp.json", "AGENTS.md", "docs/gate.md"]);
  Object.entries(mine).forEach(([path, content]) => assert.equal(text(join(root, path)), content));
  assert.equal(text(join(root, ".gitignore")), "\ufeffout/\r\n*.log\r\n/.kiln/\r\n");
  assert.equal(readlinkSync(join(scratch, root, "docs/gate.md")), "nowhere");
  assert.ok(!exists(join(root, "packs/core")));
});

test("a damaged or mistaken ledger loses nothing", () => {
  const at = copy("ledger");
  const mine = { "packs/core/a.json": "{}", "docs/../notes.txt": "Mine", "../outside.txt": "Mine" };
  age(at, mine);
  assert.deepEqual(succeeds("init", "ledger").generated.removed, []);
  assert.ok(Object.keys(mine).map(at).every(exists));

  save(at(LEDGER), "<<<<<<< HEAD\n");
  save(at("docs/gate.md"), "Mine");
  assert.deepEqual(codes(kiln("init", "ledger")), [`set-aside ${at(LEDGER)}`, "kept ledger/docs/gate.md"]);
  assert.equal(text(at("docs/gate.md")), "Mine");

  save(at(LEDGER), { generated: 2 });
  assert.deepEqual(codes(kiln("init", "ledger")), [`too-new ${at(LEDGER)}`]);
});

test("a run that fails part of the way is finished by the next", () => {
  save("blocked/schema", "");
  assert.deepEqual(codes(kiln("init", "blocked")), ["unwritable"]);
  rmSync(join(scratch, "blocked/schema"));
  succeeds("init", "blocked");
  assert.deepEqual(snapshot("blocked"), snapshot("fresh"));
});

test("what cannot be done is refused before anything is written", () => {
  const before = snapshot("fresh");
  const refusals = [
    [["fresh/packs/inner"], "nested-repository"],
    [["fresh/kiln.json"], "usage"],
    [[""], "usage"],
    [["fresh", "--pitch", "Another."], "exists"],
    [["never", "--pitch", ""], "usage"],
    [["never", "--pitch", "x".repeat(2001)], "usage"],
    [["never", "--pack", "../up"], "usage"],
    [["never", "--pack", "builtin"], "usage"],
    [[dirname(save("later/kiln.json", { repository: 2 }))], "too-new later/kiln.json"],
  ];
  refusals.forEach(([words, code]) => assert.deepEqual(codes(kiln("init", ...words)), [code], words.join(" ")));
  assert.deepEqual(snapshot("fresh"), before);
  assert.deepEqual(["never", "later/docs", LEDGER].filter(exists), []);
});

test("confined to a repository, it refreshes that one and makes no other", () => {
  const at = copy("confined");
  const cwd = realpathSync(join(scratch, "confined"));
  const confined = (...words) => run(words, { cwd, env: { ...process.env, KILN_CONFINE: cwd } });
  age(at, { "AGENTS.md": "Old\n" });
  assert.deepEqual(codes(confined("init", ".")), []);
  assert.deepEqual(snapshot("confined"), snapshot("fresh"));
  assert.deepEqual(codes(confined("init", "../other")), ["outside-repository ../other"]);
  assert.ok(!exists("other"));
});

test("an installed copy goes from an empty folder to a gated map by AGENTS.md alone", () => {
  const prefix = join(scratch, "prefix");
  execFileSync("cmake", ["--install", process.env.KILN_BUILD ?? "build", "--prefix", prefix, "--component", "command"]);
  const cwd = join(scratch, "empty");
  mkdirSync(cwd);
  const installed = (words) => run(words, { cwd }, join(prefix, "bin/kiln"));
  const pitch = 'A "café" $(on) a roof.';
  assert.equal(installed(["init", ".", "--pitch", pitch]).status, 0);
  assert.equal(installed(["list"]).pitch, pitch);

  const guide = text("empty/AGENTS.md");
  const results = [...guide.matchAll(/^kiln ([^#\n]+)/gm)]
    .map(([, line]) => installed(line.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""))));
  assert.deepEqual(results.filter(({ status }) => status !== 0), []);
  assert.equal(results.at(-1).command, "gate");

  const help = execFileSync(join(prefix, "bin/kiln"), ["--help"], { encoding: "utf8" });
  const mentioned = [...guide.matchAll(/`kiln (\w+)/g)].map(([, name]) => name);
  for (const name of [...mentioned, json("empty/.mcp.json").mcpServers.kiln.args[0]]) {
    assert.match(help, new RegExp(`^ *${name} `, "m"));
  }
});

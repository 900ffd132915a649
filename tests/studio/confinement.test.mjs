// Under `kiln mcp`, no path leads out of the repository, whichever command or document names it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, existsSync, readdirSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { hat } from "../e2e/cosmetics.mjs";
import { filesUnder, map, read, save, scratch, succeeds } from "../e2e/kiln.mjs";
import { provenance, sine, wav } from "../e2e/sounds.mjs";
import { codes, connect, servers } from "./agent.mjs";
import { readTable } from "./table.mjs";

// The folder beside the repository starts with the same name, which a test of prefixes would miss.
const outside = join(scratch, "repo-private");
const inside = (name, content) => save(`repo/${name}`, content).slice("repo/".length);
const link = (target, name) => symlinkSync(target, join(scratch, "repo", name));
const git = (...words) =>
  execFileSync("git", ["-c", "user.name=T", "-c", "user.email=t@example.com", ...words], { cwd: scratch });

inside("kiln.json", { repository: 1 });
inside("packs/core/pack.json", { pack: 1 });
const yard = inside("packs/core/yard.json", map());
const playtest = { doc: "playtest", id: "test.one", map: "../packs/core/yard.json", bots: 2, runs: 1,
  assert: [{ until: "1s", that: "game.alive == 2" }] };
const level = (tileset) => `<map orientation="orthogonal" width="12" height="4" tilewidth="16" tileheight="16">
  ${tileset}<layer name="solid" width="12" height="4"><data encoding="csv">${"0,".repeat(36)}${Array(12).fill(1)}</data>
  </layer></map>`;
const tileset = 'name="t" tilewidth="16" tileheight="16" tilecount="1" columns="1"';
inside("art/one.json", playtest);
inside("art/level.tmx", level(`<tileset firstgid="1" ${tileset}/>`));
inside("art/colours.hex", "102030\n405060\n");
inside("art/dot.svg", '<svg viewBox="0 0 2 2"><circle cx="1" cy="1" r="1"/></svg>');
inside("art/hat.json", hat("#ff0000"));
inside("art/beep.wav", wav([sine()]));
succeeds("probe", `repo/${yard}`, "--bots", "2", "--until", "1s", "--record", "repo/art/match.sbr");
succeeds("import", "motion", "repo/art/match.sbr", "--from", "0s", "-o", "repo/art/scene.json");
save("repo-private/map.json", { ...map(), id: "private.map", name: "CANARY" });
save("repo-private/tiles.tsx", `<tileset ${tileset}/>`);
save("repo-private/repo/packs/core/yard.json", { ...map(), name: "CANARY" });
save("repo-private/repo/kiln.json", { repository: 1 });
save("repo-private/repo/packs/core/pack.json", { pack: 1 });
git("init", "-q");
git("add", ".");
git("commit", "-qm", "First");
link(outside, "door");
link("../repo-private/map.json", "window.json");
link("../repo-private/unmade.json", "dangling.json");
link("loop", "loop");
link("packs/core", "shortcut");

const snapshot = () => filesUnder(outside, /./).map((file) => [file, read(file).toString("hex")]);

function assertRefused(result, what, code = "outside-repository") {
  assert.ok(result.isError && codes(result).includes(code), `${what}: ${JSON.stringify(result)}`);
  assert.doesNotMatch(JSON.stringify(result), /CANARY/);
}

// Arguments that would work, where a map alone would not, so that a call gets as far as the path under test.
const usual = {
  new: { operands: ["map", "a.b"] },
  "import tiled": { operands: ["art/level.tmx"] },
  "import palette": { operands: ["art/colours.hex"] },
  "import sound": { operands: ["art/beep.wav"] },
  "import svg": { operands: ["art/dot.svg"] },
  "import motion": { operands: ["art/match.sbr"], from: "0s" },
  "export take arena": { operands: ["art/scene.json"] },
  "preview arena": { operands: ["art/scene.json"] },
  "diff arena": { operands: ["art/scene.json"], against: "art/scene.json", output: "out/strip.png" },
  "game arena": { operands: ["art/scene.json"] },
  "play arena": { operands: ["art/scene.json"] },
  "probe arena": { operands: ["art/hat.json"] },
  schema: { kind: "map" },
  edit: { patch: [] },
  diff: { against: yard },
  propose: { title: "One", rationale: "Two", author: "Three" },
  preview: { at: "1t", size: "64x36" },
  play: { rounds: 1, bots: 2 },
  probe: { until: "1t", bots: 2 },
  test: { operands: ["art/one.json"], run: 0 },
  verify: { operands: ["packs"], rung: "spec" },
  tune: { param: "ground.size.x", from: "18m", to: "20m", steps: 2, rounds: 2, bots: 2 },
  gate: { fast: true, only: "words" },
  "gate against": { sheet: "out/sheet.html" },
  "gate report": { fast: null, only: null, device: "desk" },
  "edit content": { patch: null },
  game: { operands: [yard], quick: true, until: "1t", renderer: "cpu", size: "320x180", "no-sound": true },
  "game store": { "root-key": "0".repeat(64) },
  "packs show": { operands: ["0".repeat(64)] },
  completion: { operands: ["bash"] },
  replay: { operands: ["art/match.sbr"] },
};
const extensions = { record: ".sbr", sheet: ".html", heatmap: ".png", screenshot: ".png", preview: ".png",
  diff: ".png", credits: ".md", tune: ".png", replay: ".png", peek: ".png", pack: ".sbp" };

test("every operand and option of every command that is a path is refused when it leads out", async (context) => {
  const { run } = await connect(context, "repo");
  const before = snapshot();
  const routes = ["../repo-private", outside, "door", "unmade/../../repo-private"];
  const isPath = (value) => /\b(FILE|DOC|PACK|REPLAY|REPORT|FOLDER|DIR|OLD|PATH|JSON)\b/.test(value);
  let tried = 0;
  for (const { name, operands, options } of readTable().filter(({ name }) => !servers.includes(name))) {
    const places = options.filter((option) => isPath(option.value) && option.name !== "pack").map(({ name }) => name);
    for (const place of isPath(operands) ? ["operands", ...places] : places) {
      const extension = extensions[place] ?? (place === "output" ? extensions[name] : null) ?? ".json";
      const folder = /^\[?(DIR|FOLDER)/.test(options.find(({ name }) => name === place)?.value ?? operands);
      const path = `${routes[tried++ % routes.length]}/${folder ? "repo" : `map${extension}`}`;
      const needed = options.filter(({ required }) => required)
        .map((option) => [option.name, `out/made${extensions[name] ?? ".json"}`]);
      const result = await run(name, { ...(/^(DOC|FILE)/.test(operands) && { operands: [yard] }),
        ...Object.fromEntries(needed), ...usual[name], ...usual[`${name} ${place}`], [place]: path });
      // The game plays on with its usual settings when it cannot read a file of them, and only warns.
      const refused = { ...result, isError: result.isError || place === "settings" };
      await context.test(`${name} ${place}`, () => assertRefused(refused, path));
    }
  }
  assert.ok(tried > 60);
  assert.deepEqual(snapshot(), before);
});

test("links are followed to where they lead, and what is out there makes no difference", async (context) => {
  const { call, must, run } = await connect(context, "repo");
  for (const path of ["window.json", "dangling.json", "door/map.json", "door/absent.json", "loop", "shortcut/../../..",
    "unmade/../door/map.json", "/dev/zero", "/dev/stdin", `${"../repo/".repeat(600)}../repo-private/map.json`]) {
    assertRefused(await call("validate", { operands: [path] }), path);
    assertRefused(await run("schema", { kind: "theme", output: path }), path);
  }
  assert.ok(!existsSync(join(outside, "unmade.json")) && !existsSync(join(scratch, "repo/unmade")));
  for (const path of ["shortcut/yard.json", "../repo/packs/core/yard.json", join(scratch, "repo", yard)]) {
    assert.deepEqual((await must("validate", { operands: [path] })).diagnostics, []);
  }
  const output = join(scratch, "repo/out/a/b.md");
  assert.deepEqual((await run("credits", { operands: [yard], output })).diagnostics, []);
});

test("so are the paths inside levels, playtests and soundsets, and the files of a folder", async (context) => {
  const { run } = await connect(context, "repo");
  const output = "out/level.json";
  const tmx = inside("art/far.tmx", level('<tileset firstgid="1" source="../../repo-private/tiles.tsx"/>'));
  succeeds("import", "tiled", `repo/${tmx}`, "-o", "unconfined.json");
  assertRefused(await run("import tiled", { operands: [tmx], output }), "tileset");
  const project = inside("art/far.ldtk", { jsonVersion: "1.5.3", externalLevels: true, defs: { layers: [] },
    levels: [{ identifier: "One", externalRelPath: "../door/map.json", layerInstances: null }] });
  assertRefused(await run("import ldtk", { operands: [project], output }), "level");

  const far = "../../repo-private/map.json";
  for (const change of [{ map: far }, { with: [far] }, { tape: far }]) {
    const file = inside("art/far.json", { ...playtest, ...change });
    assertRefused(await run("test", { operands: [file] }), Object.keys(change));
  }

  succeeds("import", "sound", "repo/art/beep.wav", "-o", "repo/sounds/set.json", ...provenance);
  renameSync(join(scratch, "repo/sounds/assets"), join(outside, "assets"));
  link("../door/assets", "sounds/assets");
  succeeds("validate", "repo/sounds/set.json");
  assertRefused(await run("validate", { operands: ["sounds/set.json"] }), "asset");
  assertRefused(await run("import sound", { operands: ["art/beep.wav"], output: "sounds/next.json" }), "new asset");

  inside("mixed/yard.json", map());
  link("../window.json", "mixed/linked.json");
  const verified = await run("verify", { operands: ["mixed"], rung: "spec" });
  assert.ok(codes(verified).includes("outside-repository"));
  assert.doesNotMatch(JSON.stringify(verified), /private\.map/);
});

test("git gives the repository's own history, and nothing from around it", async (context) => {
  const { run } = await connect(context, "repo");
  assert.equal((await run("diff", { operands: [yard], against: "HEAD" })).identical, true);
  const tree = git("rev-parse", "HEAD:repo-private").toString().trim();
  assert.match(JSON.stringify(succeeds("diff", `repo/${yard}`, "--against", tree)), /CANARY/);
  for (const against of [tree, "HEAD:repo-private"]) {
    for (const result of [await run("diff", { operands: [yard], against }),
      await run("verify", { operands: ["packs"], rung: "spec", against })]) {
      assert.ok(result.isError, against);
      assert.doesNotMatch(JSON.stringify(result), /CANARY/);
    }
  }
});

test("git's files, and those that make editors and agents run programs, are not written", async (context) => {
  cpSync(join(scratch, "repo/packs"), join(scratch, "own/packs"), { recursive: true });
  const settings = ["kiln.json", ".mcp.json", ".vscode/tasks.json", ".git/config"]
    .map((name) => save(`own/${name}`, "{}"));
  save("own/kiln.json", { repository: 1 });
  symlinkSync(".mcp.json", join(scratch, "own/innocent.json"));
  symlinkSync(".vscode", join(scratch, "own/editor"));
  const { call, run } = await connect(context, "own");
  for (const path of [".mcp.json", ".MCP.JSON", ".vscode/tasks.json", ".vscode/launch.json", ".git/config",
    ".git/hooks/pre-commit", "packs/.git/config", "packs/../.mcp.json", "innocent.json", "editor/tasks.json",
    ".cursor/mcp.json", ".claude/settings.json", "AGENTS.md", "package.json", "game.code-workspace"]) {
    assertRefused(await run("schema", { kind: "theme", output: path }), path, "protected-path");
  }
  const patch = [{ op: "add", path: "/mcpServers", value: {} }];
  assertRefused(await call("edit", { operands: [".mcp.json"], patch }), "edit", "protected-path");
  assertRefused(await call("show", { operands: [".git/config"] }), "show", "protected-path");
  assert.deepEqual(settings.slice(1).map((file) => read(file).toString()), ["{}", "{}", "{}"]);
  assert.deepEqual(readdirSync(join(scratch, "own/.vscode")), ["tasks.json"]);
});

test("Kiln's fonts and the gate's cache still work, and the game keeps its data in the repository", async (context) => {
  const { must } = await connect(context, "repo");
  succeeds("preview", `repo/${yard}`, "--size", "320x180", "-o", "free.png");
  assert.deepEqual((await must("preview", { operands: [yard], size: "320x180" })).images, [read("free.png")]);
  await must("gate", { operands: [yard], fast: true, only: ["gore"] });
  assert.ok(filesUnder(join(scratch, "cache/kiln/gate"), /./).length > 0);
  const played = await must("run", { command: "game", arguments: { ...usual.game, screenshot: true } });
  assert.deepEqual([played.diagnostics, played.images.length, existsSync(join(scratch, "data"))], [[], 1, false]);
});

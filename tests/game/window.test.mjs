// The real window, with keys and clicks that come through the X server.
import assert from "node:assert/strict";
import { mkdirSync, renameSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { at, block, map, read, run, save, scratch, succeeds } from "../e2e/kiln.mjs";
import { count, environment, open, photograph, psnr, until } from "./window.mjs";

const AMBER = [0xff, 0xc2, 0x2e];
const RED = [0xff, 0x42, 0x52];
const BLUE = [0x2f, 0x8b, 0xff];
const ERROR = [0xff, 0x6b, 0x73];
const MAGENTA = [0xff, 0x00, 0xff];

const shows = (what, colour, area) => until(what, () => count(colour, area) > 40);
const settings = (name) => ["--settings", `${name}.json`];

test("two players go by keys from the title screen to the end of a round, and save its replay", async () => {
  const game = await open(["--seed", "3", "--renderer", "cpu", ...settings("round")]);
  await game.reach("Main menu");
  await shows("Play, in focus", AMBER, [130, 320, 450, 362]);
  await photograph("title", 2000);

  game.press("Down", "Down", "Return");
  await game.reach("Options");
  game.press("Down", "Down", "Down", "Return");
  await photograph("options");
  game.press("Escape", "Down", "Return");
  await game.reach("Controls");
  await photograph("controls");
  game.press("Escape", "Up", "Up", "Up", "Return");
  await game.reach("Players");

  // The second player joins. Then there are no bots, and one round decides.
  game.press("slash");
  await shows("a blue fighter", BLUE, [400, 100, 630, 330]);
  game.press("Down", "Left", "Left", "Down", "Down", "Left", "Left");
  await photograph("players");
  game.press("Up", "Up", "Up", "Return");
  await game.reach("Choose a map");
  await photograph("maps");
  game.press("Return");
  await game.reach("Fight");
  await shows("the red fighter", RED, [0, 300, 640, 720]);
  game.press("Escape");
  await game.reach("Paused");
  await photograph("pause");
  game.press("Return");
  await game.reach("Fight");
  game.press("F3");
  await photograph("fight", 1200);
  game.press("F3");

  // The first player runs off the edge of the garden.
  game.hold("a");
  await game.reach("Results");
  game.release("a");
  await shows("BLUE WINS!", BLUE, [300, 20, 980, 100]);
  await shows("Rematch, in focus", AMBER, [450, 484, 830, 498]);
  await photograph("results");
  game.press("Down", "Return", "Down", "Down", "Return");
  await game.reach("Main menu");
  game.press("Up", "Return");

  const result = await game.result();
  assert.deepEqual([result.status, result.diagnostics, result.players], [0, [], 2]);
  assert.ok(result.sound.peak > 0.01 && result.sound.peak <= 1);
  assert.equal(JSON.parse(read("round.json")).captions, "on");

  const replay = succeeds("replay", result.files[0]);
  assert.deepEqual([replay.rounds, replay.ticks, replay.hash], [1, result.ticks, result.hash]);
});

test("the mouse works the menus, in a window that has been resized", async () => {
  const game = await open(["--renderer", "cpu", "--no-sound", ...settings("mouse")]);
  game.resize(640, 720);
  await shows("Play, at half its size", AMBER, [70, 340, 220, 362]);
  await photograph("narrow");
  game.click(140, 397);
  await game.reach("Options");
  game.click(335, 238);
  game.click(335, 238, 3);
  await game.reach("Main menu");
  game.interrupt();
  assert.equal((await game.result()).status, 0);
  assert.equal(JSON.parse(read("mouse.json")).volume, "70%");
});

for (const renderer of ["cpu", "gl"]) {
  test(`a saved edit appears in the window, and a broken one shows its error: ${renderer}`, async () => {
    const sign = (colour) => block("shape", "sign", { kind: "star", at: at(0, 5), radius: "1.2m", fill: colour });
    const file = save("live.json", map());
    const edit = (colour) => renameSync(join(scratch, save("next.json", map(sign(colour)))), join(scratch, file));
    const game = await open([file, "--quick", "--bots", "0", "--renderer", renderer, ...settings("watcher")]);
    await shows("the fighter", RED);
    assert.equal(count(MAGENTA), 0);

    edit("#ff00ff");
    await shows("the new sign", MAGENTA);
    edit("#ff00fg");
    await shows("the error", ERROR, [640, 500, 1280, 720]);
    await photograph(`broken-${renderer}`);
    assert.ok(count(MAGENTA) > 40);

    game.interrupt();
    const result = await game.result();
    assert.deepEqual([result.status, result.renderer], [0, renderer]);
    assert.match(game.errors, /live\.json:\d+:\d+: error/);
    assert.deepEqual(result.reloads.map(({ ok }) => ok), [true, false]);
  });
}

test("a tape gives probe's hash on both renderers, and the same picture", () => {
  const inputs = [{ f: 10, press: "right", for: "40t" }, { f: 30, press: "jump", for: "15t" }];
  const match = [join(process.cwd(), "content/templates/map/hazard.json"), "--tape",
    save("tape.json", { tape: 1, inputs }), "--bots", "3", "--until", "90t"];
  succeeds("probe", ...match, "--record", "probed.sbr");
  const { hash } = succeeds("replay", "probed.sbr");
  for (const [renderer, more] of [["cpu", ["--fps", "200"]], ["gl", ["--fps", "10", "--no-sound"]]]) {
    const result = run(["game", ...match, "--size", "480x270", "--renderer", renderer, ...more,
      "--screenshot", `${renderer}.png`, ...settings("taped")], { env: environment });
    assert.deepEqual([result.status, result.renderer, result.ticks, result.hash], [0, renderer, 90, hash]);
  }
  assert.ok(psnr("cpu.png", "gl.png") >= 40);
});

test("with no GL, audio device or comic font, the game goes on with one message for each", async () => {
  mkdirSync(join(scratch, "fonts/opentype"), { recursive: true });
  symlinkSync("/usr/share/fonts/opentype/inter", join(scratch, "fonts/opentype/inter"));
  const game = await open(settings("bare"), {
    LIBGL_DRIVERS_PATH: "missing",
    SDL_AUDIODRIVER: "missing",
    KILN_FONTS: "fonts",
  });
  await shows("the title's letters", AMBER, [90, 130, 490, 210]);
  await photograph("degraded");
  game.press("Return", "Return", "Return");
  await game.reach("Fight");
  game.interrupt();
  const result = await game.result();
  assert.deepEqual(result.diagnostics.map(({ code }) => code), ["no-gl", "no-audio", "no-font"]);
  assert.match(result.diagnostics[2].message, /fonts-comic-neue/);
  assert.deepEqual([result.status, result.renderer, result.sound], [2, "cpu", null]);
});

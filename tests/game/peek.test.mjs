// kiln peek, against games that are running with no display.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import test from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { at, block, kiln, program, read, save, scratch } from "../e2e/kiln.mjs";
import { arena, repository } from "../studio/repository.mjs";
import { serve } from "../studio/serving.mjs";

const HALL = "packs/core/hall.json";
const hall = (...blocks) => arena("my.map.hall", block("map.plate", "plate", { at: at(-5, 0) }),
  block("map.plate", "far", { at: at(9, 0) }), ...blocks);
const codes = (result) => result.diagnostics.map(({ code }) => code);
const sizeOf = (path) => [16, 20].map((offset) => read(path).readUInt32BE(offset));

// The sound and window libraries keep memory to the end.
const env = { ...process.env, SDL_VIDEODRIVER: "dummy", XDG_DATA_HOME: scratch, ASAN_OPTIONS: "detect_leaks=0" };

function play(context, cwd, ...words) {
  const modest = ["--size", "640x360", "--renderer", "cpu", "--no-sound", "--fps", "30"];
  const child = spawn(program, ["game", ...words, ...modest], { cwd, env, stdio: "ignore" });
  const ended = once(child, "exit");
  context.after(() => child.kill("SIGKILL") && ended);
  return Object.assign(child, { ended });
}

// Peeks until the state is as wanted, for as long as the game runs.
async function peekUntil(game, run, holds, ...words) {
  for (; ; await sleep(50)) {
    const result = run("peek", "--frames", "0", ...words);
    if (holds(result)) {
      return result;
    }
    assert.deepEqual([game.exitCode, game.signalCode], [null, null], JSON.stringify(result));
  }
}

test("it gives frames and state of a match, and says when they are of the last good version", async (context) => {
  const place = repository({ "core/hall.json": hall() });
  const game = play(context, place.path(), HALL, "--quick", "--bots", "0", "--seed", "5");
  await peekUntil(game, place.kiln, ({ signals }) => signals?.["plate.pressed"] > 0);

  const seen = place.kiln("peek", "--frames", "3", "--every", "0.1s", "--watch", "plate.pressed,far.pressed");
  assert.deepEqual([seen.status, seen.id, seen.seed, seen.process], [0, "my.map.hall", 5, game.pid]);
  assert.deepEqual([seen.players[0].at, seen.players[0].bot], [[-5000, 0], false]);
  assert.deepEqual(seen.frames.map(({ signals }) => [signals["plate.pressed"] > 0, signals["far.pressed"]]),
    Array(3).fill([true, 0]));
  assert.ok(seen.frames[0].tick < seen.frames[2].tick);
  assert.deepEqual(seen.files, ["out/peek.png", "out/peek-1.png", "out/peek-2.png", "out/peek-3.png"]);
  assert.deepEqual(sizeOf(place.path("out/peek-3.png")), [640, 360]);
  assert.match(place.kiln("peek", "--frames", "0", "--watch", "plate.presed").diagnostics[0].hint, /plate\.pressed/);

  place.put("core/hall.json", hall(block("map.sollid", "wall", {})));
  const stale = await peekUntil(game, place.kiln, ({ reload }) => reload?.ok === false);
  assert.deepEqual([codes(stale), stale.reload.diagnostics[0].path], [["last-good"], "/blocks/5/b"]);

  const { client } = await serve(context, place);
  const served = await client.call("peek", { frames: 1, output: "out/served.png" });
  assert.deepEqual([served.process, served.files], [game.pid, ["out/served.png"]]);

  game.kill("SIGINT");
  await game.ended;
  assert.ok(!existsSync(place.path(".kiln/game-1.sock")));
  assert.deepEqual(codes(place.kiln("peek")), ["no-game"]);
});

test("outside a repository too, a frame shows what has just been saved", async (context) => {
  const disc = (fill) => hall(block("shape", "disc", { kind: "circle", at: at(0, 4), radius: "2m", fill }));
  const countMagenta = () => {
    assert.deepEqual(kiln("peek", "--frames", "1").files, ["peek.png"]);
    const pixels = execFileSync("ffmpeg", ["-v", "error", "-i", "peek.png", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"],
      { cwd: scratch });
    return pixels.filter((red, i) => i % 3 === 0 && red > 240 && pixels[i + 1] < 16 && pixels[i + 2] > 240).length;
  };
  const game = play(context, scratch, save("disc.json", disc("#00ff00")), "--quick", "--bots", "0");
  await peekUntil(game, kiln, ({ tick }) => tick > 0);
  assert.equal(countMagenta(), 0);

  // With the whole 24m frame in view the disc has 8,900 pixels. A closer camera gives it more.
  save("disc.json", disc("#ff00ff"));
  await peekUntil(game, kiln, ({ reload }) => reload?.ok);
  assert.ok(countMagenta() > 4000);
});

test("it asks which of several games, and tells one that is stopped from one that was killed", async (context) => {
  const place = repository({ "core/hall.json": hall() });
  const first = play(context, place.path(), HALL, "--quick");
  await peekUntil(first, place.kiln, ({ ok }) => ok);
  const second = play(context, place.path("packs"), "core/hall.json");
  assert.equal((await peekUntil(second, place.kiln, ({ ok }) => ok, "--game", "2")).process, second.pid);
  assert.deepEqual(codes(place.kiln("peek")), ["several-games"]);

  second.kill("SIGSTOP");
  await peekUntil(second, place.kiln, (result) => codes(result)[0] === "no-answer", "--game", "2", "--wait", "0.1s");
  second.kill("SIGKILL");
  await second.ended;
  assert.equal(kiln("peek", place.root, "--frames", "0").process, first.pid);
  assert.deepEqual(codes(place.kiln("peek", "--frames", "0", "-o", "none.png")), ["usage"]);
});

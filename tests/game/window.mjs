// Runs `kiln game` in a real window on a display of its own, and presses keys in it.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { program, scratch } from "../e2e/kiln.mjs";

export const WIDTH = 1280;
export const HEIGHT = 720;

const running = new Set();
after(() => running.forEach((child) => child.kill()));

function start(command, words, options) {
  const child = spawn(command, words, options);
  running.add(child);
  child.on("exit", () => running.delete(child));
  return child;
}

// The server keeps its screen in a file, and says which display it took once it is ready.
const server = start("Xvfb", ["-displayfd", "1", "-screen", "0", `${WIDTH}x${HEIGHT}x24`, "-fbdir", scratch,
  "-nolisten", "tcp", "-noreset"], { stdio: ["ignore", "pipe", "ignore"] });
const display = `:${(await once(server.stdout, "data")).toString().trim()}`;

export const environment = {
  ...process.env,
  DISPLAY: display,
  SDL_VIDEODRIVER: "x11",
  SDL_AUDIODRIVER: "dummy",
  XDG_DATA_HOME: join(scratch, "data"),
  DBUS_SESSION_BUS_ADDRESS: "disabled:",
  LANG: "C.UTF-8",
  LANGUAGE: "",
  LC_ALL: "",
  // X, Mesa and the sound libraries keep memory to the end. tests/game/*_test.c look for our own leaks.
  ASAN_OPTIONS: "detect_leaks=0",
};

const xdotool = (...words) => spawnSync("xdotool", words.map(String), { env: environment, encoding: "utf8" }).stdout;

// Waits for something that must happen, however slow the machine is.
export async function until(what, holds) {
  for (const limit = Date.now() + 180_000; Date.now() < limit; await sleep(20)) {
    const value = holds();
    if (value) {
      return value;
    }
  }
  assert.fail(`gave up waiting for ${typeof what === "function" ? what() : what}`);
}

// The screen, as an X window dump: a header, a colour map, and rows of blue, green, red and a spare byte.
export function screen() {
  const dump = readFileSync(join(scratch, "Xvfb_screen0"));
  return dump.subarray(dump.readUInt32BE(0) + 12 * dump.readUInt32BE(76));
}

// How many pixels of a rectangle are near a colour.
export function count([red, green, blue], [left, top, right, bottom] = [0, 0, WIDTH, HEIGHT]) {
  const pixels = screen();
  let found = 0;
  for (let y = top; y < bottom; y++) {
    for (let at = 4 * (y * WIDTH + left); at < 4 * (y * WIDTH + right); at += 4) {
      found += Math.abs(pixels[at] - blue) + Math.abs(pixels[at + 1] - green) + Math.abs(pixels[at + 2] - red) < 12;
    }
  }
  return found;
}

// With KILN_SCREENSHOTS set to a folder, a test leaves its screens there to be looked at.
export async function photograph(name, wait = 400) {
  const folder = process.env.KILN_SCREENSHOTS;
  if (folder) {
    await sleep(wait);
    mkdirSync(folder, { recursive: true });
    spawnSync("ffmpeg", ["-y", "-f", "rawvideo", "-pixel_format", "bgr0", "-video_size", `${WIDTH}x${HEIGHT}`,
      "-i", "-", join(folder, `${name}.png`)], { input: screen() });
  }
}

// How closely two pictures in the scratch folder agree, in decibels.
export function psnr(first, second) {
  const words = ["-i", first, "-i", second, "-lavfi", "psnr", "-f", "null", "-"];
  const [, figure] = spawnSync("ffmpeg", words, { cwd: scratch, encoding: "utf8" }).stderr.match(/average:(\S+)/);
  return figure === "inf" ? Infinity : Number(figure);
}

export async function open(words, variables = {}) {
  const child = start(program, ["game", ...words], { cwd: scratch, env: { ...environment, ...variables } });
  const closed = once(child, "close");
  const game = { output: "", errors: "" };
  child.stdout.on("data", (text) => (game.output += text));
  child.stderr.on("data", (text) => (game.errors += text));

  const id = await until("a window", () => {
    assert.equal(child.exitCode, null, game.output + game.errors);
    return xdotool("search", "--onlyvisible", "--name", "^Brawl - ").trim();
  });
  xdotool("windowfocus", "--sync", id);

  const title = () => xdotool("getwindowname", id).trim().replace("Brawl - ", "");
  return Object.assign(game, {
    title,
    press: (...keys) => xdotool("key", "--delay", 40, ...keys),
    hold: (key) => xdotool("keydown", key),
    release: (key) => xdotool("keyup", key),
    click: (x, y, button = 1) => xdotool("mousemove", "--window", id, x, y, "click", button),
    resize: (width, height) => xdotool("windowsize", "--sync", id, width, height),
    reach: (name) => until(() => `${name}, at ${title()}\n${game.errors}`, () => title() === name),
    interrupt: () => child.kill("SIGINT"),
    kill: (signal) => child.kill(signal) && closed,
    async result() {
      const [status] = await closed;
      assert.doesNotMatch(game.errors, /Sanitizer|runtime error/);
      return { ...JSON.parse(game.output), status };
    },
  });
}

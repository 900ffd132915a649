// Sound as `kiln preview` renders it, measured from the files by other means.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import test from "node:test";
import { block, kiln, map, read, save, scratch, succeeds } from "./kiln.mjs";

const hasFfmpeg = spawnSync("ffmpeg", ["-version"]).status === 0;
const needsFfmpeg = { skip: !hasFfmpeg && !process.env.CI && "ffmpeg is not installed" };
const basic = resolve("content/templates/map/basic.json");

const near = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);

// The left channel of 16-bit stereo, from -1 to 1.
const leftOf = (bytes) => Array.from({ length: bytes.length / 4 }, (_, i) => bytes.readInt16LE(4 * i) / 32767);
const peakOf = (samples) => samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);

function wav(name) {
  const bytes = read(name);
  assert.equal(bytes.toString("latin1", 8, 16), "WAVEfmt ");
  assert.deepEqual([bytes.readUInt32LE(4), bytes.readUInt32LE(24), bytes.readUInt32LE(40)],
    [bytes.length - 8, 48000, bytes.length - 44]);
  return leftOf(bytes.subarray(44));
}

const soundOf = (video) => spawnSync("ffmpeg", ["-v", "quiet", "-i", join(scratch, video), "-vn", "-f", "s16le", "-"],
  { maxBuffer: 1e8 }).stdout;

const tones = save("tones.json", { doc: "soundset", id: "test.tones", blocks: [
  block("synth", "beep", { level: "-20dB", caption: "A beep", layers: { pitch: "997Hz", hold: "2s", decay: "1ms" } }),
  block("synth", "drone", { level: "-30dB", bus: "ambience", layers: { pitch: "997Hz", sustain: 1 } }),
] });

// By ITU-R BS.1770, a sine of 997 Hz in both channels is as many LUFS as its peak is decibels.
test("a soundset is played through, and each sound is measured", () => {
  const { sounds: [beep, drone], files } = succeeds("preview", tones, "--until", "3s", "-o", "tones.wav");
  assert.deepEqual(files, ["tones.wav"]);
  assert.deepEqual([beep.id, beep.caption, beep.loop, drone.bus, drone.loop],
    ["beep", "A beep", false, "ambience", true]);
  near(beep.length, 2, 0.05);
  near(beep.peak, -20, 0.2);
  near(beep.loudness, -20, 0.2);
  near(drone.length, 3, 0.1);
  near(drone.loudest, -30, 0.2);

  const samples = wav("tones.wav");
  near(samples.length / 48000, drone.start + drone.length, 0.002);
  near(peakOf(samples.slice(0, 96000)), 0.1, 0.002);
  near(peakOf(samples.slice(drone.start * 48000)), 0.0316, 0.001);
});

test("one sound can be chosen, even a built-in, and a wrong choice is named", () => {
  const ids = (...words) => succeeds("preview", ...words, "-o", "one.wav").sounds.map(({ id }) => id);
  assert.deepEqual(ids(tones, "--sound", "drone", "--until", "1s"), ["drone"]);
  assert.deepEqual(ids(basic, "--sound", "builtin:sound/pistol"), ["pistol"]);
  const wrong = kiln("preview", tones, "--sound", "bep", "-o", "wrong.wav");
  assert.equal(wrong.status, 3);
  assert.match(wrong.diagnostics[0].hint, /beep/);
  assert.ok(!existsSync(join(scratch, "wrong.wav")));
});

test("a slip in a unit that has capitals is named and mended", () => {
  for (const [pitch, cause, mended] of [["440hz", /written Hz/, "440Hz"], ["2KHZ", /written kHz/, "2kHz"],
    ["1,5kHz", /decimal comma/, "1.5kHz"]]) {
    const slip = { doc: "soundset", id: "test.slip", blocks: [block("synth", "a", { layers: [{ pitch }] })] };
    const [{ message, fix }] = kiln("validate", save("slip.json", slip)).diagnostics;
    assert.match(message, cause);
    assert.equal(fix[0].value, mended);
  }
});

test("an option that would do nothing is refused", () => {
  for (const words of [[basic, "--video", "-o", "a.wav"], [basic, "--at", "1s", "-o", "a.wav"],
    [basic, "--no-sound", "-o", "a.png"], [basic, "--sound", "beep", "-o", "a.png"],
    [tones, "--bots", "2", "-o", "a.wav"],
    [basic, "--overlay", "grid", "-o", "a.wav"], [basic, "--until", "601s", "-o", "a.wav"]]) {
    assert.equal(kiln("preview", ...words).status, 3, words.join(" "));
  }
});

test("a match sounds the same for the same seed, and so does its replay", () => {
  const { sound } = succeeds("preview", basic, "--until", "3s", "-o", "first.wav", "--record", "match.sbr");
  assert.equal(wav("first.wav").length, 3 * 48000);
  assert.ok(sound.loudness > -30 && sound.peak <= -1);
  succeeds("replay", "match.sbr", "-o", "again.wav");
  succeeds("preview", basic, "--until", "3s", "--seed", "2", "-o", "other.wav");
  assert.ok(read("first.wav").equals(read("again.wav")));
  assert.ok(!read("first.wav").equals(read("other.wav")));
});

test("a video has its sound, in time with its frames, unless it is left out", needsFfmpeg, () => {
  const belled = save("belled.json", map(block("music", "quiet", {}),
    block("sound", "toll", { clip: "test.tones/beep", trigger: "game.time >= 1s" })));
  const words = ["preview", belled, tones, "--bots", "0", "--video", "--size", "64x36", "--until", "2s"];
  succeeds(...words, "-o", "loud.mp4");
  const samples = leftOf(soundOf("loud.mp4"));
  near(samples.length / 48000, 2, 0.03);
  near(samples.findIndex((sample) => Math.abs(sample) > 0.05) / 48000, 1, 0.01);
  near(peakOf(samples.slice(60000, 90000)), 0.1, 0.005);

  assert.equal(succeeds(...words, "--no-sound", "-o", "silent.mp4").sound, undefined);
  assert.equal(soundOf("silent.mp4").length, 0);
});

test("the template's sounds can be heard, and none is too loud", () => {
  succeeds("new", "soundset", "test.new", "-o", "new.json");
  const { sounds } = succeeds("preview", "new.json", "--until", "2s", "-o", "new.wav");
  assert.equal(sounds.length, 3);
  assert.ok(sounds.every(({ loudest, peak }) => loudest > -36 && peak < -3), JSON.stringify(sounds));
});

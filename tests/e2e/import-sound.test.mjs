// kiln import sound. A 1 kHz sine of amplitude 0.1, from both speakers, is -20 LUFS.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { samplesOf } from "./importing.mjs";
import { kiln, read, run, save, scratch, succeeds } from "./kiln.mjs";
import { bring, chunk, codes, flac, provenance, sine, wav } from "./sounds.mjs";

const near = (actual, expected, tolerance) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
const shape = ({ frames, rate, channels }) => [frames, rate, channels];
const storedBytes = (clip) => read(`sets/assets/${clip.hash}.ogg`);
const blocksOf = (name) => JSON.parse(read(name).toString().trimStart()).blocks;
const add = (...words) => kiln("import", "sound", ...words, ...provenance);
const tone = wav([sine()]);
const tenth = sine({ seconds: 0.1 });

function refuses(bytes, code, message, ...options) {
  const result = kiln("import", "sound", save("bad.wav", bytes), "-o", "never/set.json", ...options);
  assert.deepEqual([result.status, codes(result)], [1, [code]]);
  assert.match(result.diagnostics[0].message, message);
  assert.ok(result.diagnostics[0].hint && !existsSync(join(scratch, "never")));
}

const { samples, skip } = samplesOf("audio");
test("every sample imports, with the length, rate and channels that its README gives", { skip }, () => {
  const facts = {
    "hit-16bit.wav": [8736, 44100, 1], "jump.ogg": [7403, 44100, 1], "kick-24bit.wav": [13507, 48000, 2],
    "shaker-float.wav": [1408, 44100, 1], "swoosh.flac": [27279, 44100, 2],
  };
  const names = readdirSync(samples).sort();
  const result = add(...names.map((name) => join(samples, name)), "-o", "samples/set.json");
  assert.ok(result.ok);
  assert.deepEqual(Object.fromEntries(result.clips.map((clip, i) => [names[i], shape(clip.original)])), facts);
  for (const { original, stored } of result.clips) {
    assert.deepEqual(shape(stored), [Math.round((original.frames * 48000) / original.rate), 48000, original.channels]);
    assert.ok(stored.peak < 0 && (Math.abs(stored.loudness + 18) < 0.5 || stored.peak > -2));
  }
  succeeds("validate", "samples/set.json");
});

test("a clip is stored under its hash at the usual level, and the same input gives the same bytes", () => {
  const result = add(save("Door Slam.wav", tone), "-o", "first/sounds.json");
  const [clip] = result.clips;
  assert.deepEqual([result.status, result.id], [0, "eng.soundset.sounds"]);
  assert.deepEqual(result.files, [`first/assets/${clip.hash}.ogg`, "first/sounds.json"]);
  near(clip.original.loudness, -20, 0.1);
  near(clip.gain, 2, 0.1);
  near(clip.stored.loudness, -18, 0.2);

  const bytes = read(result.files[0]);
  assert.deepEqual(blocksOf("first/sounds.json"), [{ b: "clip", id: "door-slam", p: {
    file: { hash: createHash("sha256").update(bytes).digest("hex"), bytes: bytes.length, name: "Door Slam.wav" },
    audio: { frames: 24000, channels: 1, rate: 48000 },
    provenance: { author: "Ada", licence: "CC0-1.0", source: "A test", ai: "no" },
  } }]);
  assert.deepEqual(storedBytes(bring("again.wav", tone).clip), bytes);
  succeeds("lint", "first/sounds.json");
  succeeds("fmt", "--check", "first/sounds.json");
});

const noFfmpeg = !process.env.CI && spawnSync("ffmpeg", ["-version"]).status !== 0 && "ffmpeg is not installed";
const ffmpeg = (input, ...words) =>
  spawnSync("ffmpeg", ["-v", "error", "-i", "-", ...words, "-"], { input, maxBuffer: 1e8 }).stdout;

test("another decoder hears the pitch and the level that went in", { skip: noFfmpeg }, () => {
  const rate = 22050;
  const { clip } = bring("a.wav", wav([sine({ hertz: 440, rate, seconds: 1 })], { rate }), "--keep-level");
  const raw = ffmpeg(storedBytes(clip), "-f", "f32le");
  const heard = Array.from({ length: 24000 }, (_, i) => raw.readFloatLE(4 * (i + 12010)));
  assert.equal(heard.filter((sample, i) => heard[i - 1] < 0 && sample >= 0).length, 220);
  near(Math.max(...heard), 0.1, 0.005);
});

test("what another encoder writes is read, or is refused by name", { skip: noFfmpeg }, () => {
  for (const words of [["-f", "flac"], ["-f", "wav"], ["-f", "opus"], ["-c:a", "pcm_mulaw", "-f", "wav"]]) {
    const { clip } = bring("piped", ffmpeg(tone, ...words));
    assert.equal(clip?.original.frames, 24000, words.join(" "));
    near(clip.original.loudness, -20, 0.5);
  }
  refuses(ffmpeg(tone, "-f", "mp3"), "unsupported-format", /is MP3/);
  refuses(ffmpeg(tone, "-c:a", "mp3", "-f", "wav"), "unsupported-format", /MP3 inside/);
  refuses(ffmpeg(tone, "-c:a", "flac", "-f", "ogg"), "unsupported-format", /holds FLAC/);

  // Vorbis puts the centre second, where WAV has the right.
  const centre = wav([0, 0, 0.1, 0, 0, 0].map((amplitude) => sine({ amplitude })), { speakers: 0x3f });
  near(bring("surround", ffmpeg(centre, "-c:a", "libvorbis", "-f", "ogg")).clip.original.peak, -23, 0.5);
});

test("every depth gives the same sound", () => {
  const depths = { "8-bit": { bits: 8 }, "16-bit": {}, "24-bit": { bits: 24 }, "32-bit": { bits: 32 },
    "32-bit float": { bits: 32, float: true }, "64-bit float": { bits: 64, float: true } };
  for (const [name, depth] of Object.entries(depths)) {
    const { clip, status } =
      bring("a.wav", wav(Array(2).fill(sine({ rate: 44100 })), { rate: 44100, ...depth }));
    assert.deepEqual([status, clip.original.encoding, shape(clip.original), shape(clip.stored)],
      [0, name, [22050, 44100, 2], [24000, 48000, 2]]);
    near(clip.original.loudness, -20, 0.15);
  }
});

test("the format is told by the bytes, and other chunks and tags change nothing", () => {
  const { clip } = bring("a.wav", tone);
  const tag = Buffer.concat([Buffer.from("ID3\x03\0\0\0\0\x01\x02"), Buffer.alloc(130)]);
  const chunks = { before: [chunk("JUNK", Buffer.alloc(27)), chunk("bext", Buffer.alloc(602))],
    after: [chunk("LIST", Buffer.from("INFO"))] };
  const lossless = flac(Array(5).fill(tenth));
  const same = [["wrong.mp3", tone, "WAV"], ["chunks.wav", wav([sine()], chunks), "WAV"],
    ["wrong.wav", lossless, "FLAC"], ["tagged.flac", Buffer.concat([tag, lossless]), "FLAC"],
    ["open.flac", flac(Array(5).fill(tenth), { stated: 0 }), "FLAC"]];
  for (const [name, bytes, format] of same) {
    const other = bring(name, bytes).clip;
    assert.deepEqual([other?.original.format, other?.hash], [format, clip.hash], name);
  }
  const { original } = bring("wrong.flac", storedBytes(clip)).clip;
  assert.deepEqual([original.format, original.frames], ["Ogg", 24000]);
  assert.equal(run(["import", "sound", "-", "-o", "piped.json"], { input: tone }).clips[0].hash, clip.hash);
});

test("surround sound is mixed down by where each channel belongs", () => {
  const only = (index, count) => Array.from({ length: count }, (_, i) => sine({ amplitude: i === index ? 0.1 : 0 }));
  const loudness = (index, speakers) => bring("a.wav", wav(only(index, 6), { speakers })).clip.original.loudness;
  near(loudness(0), -23, 0.1); // One speaker.
  near(loudness(2), -23, 0.1); // Half its power from each.
  near(loudness(5, 0x3f), -26, 0.1); // Half its power from one.
  near(loudness(3, 0x633), -26, 0.1); // A layout with no low-frequency channel.
  refuses(wav(only(3, 6)), "silent", /silent/);

  const result = bring("a.wav", wav(only(0, 6)));
  assert.deepEqual([result.clip.original.channels, result.clip.stored.channels], [6, 2]);
  assert.match(result.choices.find(({ about }) => about === "channels").choice, /without the low-frequency/);
  assert.equal(bring("a.wav", wav(only(0, 12))).clip.stored.channels, 1);
});

test("the peak limits the gain, and --keep-level leaves it", () => {
  const click = bring("a.wav", wav([sine({ seconds: 0.002 })]));
  near(click.clip.original.peak + click.clip.gain, -1, 0.02);
  assert.ok(click.clip.stored.peak < 0 && click.clip.stored.loudness < -19);

  const { clip } = bring("a.wav", wav([sine({ amplitude: 0.5 })]), "--keep-level");
  assert.equal(clip.gain, 0);
  near(clip.stored.loudness, -6, 0.2);

  const floats = (amplitude) => wav([sine({ amplitude })], { bits: 32, float: true });
  near(bring("a.wav", floats(20000)).clip.stored.loudness, -18, 0.2);
  assert.deepEqual(codes(bring("a.wav", floats(1.2), "--keep-level")), ["too-loud"]);
  refuses(floats(20000), "too-loud", /86\.\d dB above/, "--keep-level");
});

test("clipping, a faint sound and a late start are warned of", () => {
  const clipped = bring("a.wav", wav([sine({ amplitude: 2 })]));
  assert.deepEqual([clipped.status, codes(clipped), clipped.clip.original.clipped], [2, ["clipped"], 1000]);
  assert.deepEqual(codes(bring("a.wav", wav([sine({ amplitude: 1, hertz: 50 })]))), []);
  assert.deepEqual(codes(bring("a.wav", wav([sine({ amplitude: 0.001 })]))), ["very-quiet"]);
  assert.match(bring("a.wav", wav([sine().fill(0, 0, 14400)])).diagnostics[0].message, /starts with 0\.30 s/);
});

test("--loop mends a seam only if it clicks, and keeps the length", () => {
  const clean = bring("a.wav", tone, "--loop");
  const rough = bring("a.wav", wav([sine({ seconds: 0.50025 })]), "--loop");
  assert.deepEqual([clean.clip.seam, rough.clip.seam, rough.clip.stored.frames], ["clean", "mended", 24012]);
  assert.equal(blocksOf(rough.files.at(-1))[0].p.loop, true);
  assert.equal(bring("a.wav", tone).clip.seam, undefined);
});

test("other formats are refused by name", () => {
  const starts = { "ID3\x03\0\0\0\0\0\0": /is MP3/, "\xff\xfb\x90\x00": /is MP3/, "\xff\xf1\x50\x80": /is AAC/,
    "\0\0\0\x20ftypM4A ": /M4A/, "FORM\0\0\0\0AIFF": /AIFF/, "MThd": /MIDI/ };
  for (const [start, name] of Object.entries(starts)) {
    refuses(Buffer.concat([Buffer.from(start, "latin1"), Buffer.alloc(100)]), "unsupported-format", name);
  }
  refuses("<html>Not found</html>", "unknown-format", /not WAV, Ogg or FLAC/);
  refuses("version https://git-lfs.github.com/spec/v1\n", "unknown-format", /LFS/);
});

test("a file that is empty, silent, cut short or spoilt is refused, and nothing is written", () => {
  refuses("", "empty", /empty/);
  refuses(wav([[]]), "empty", /no sound/);
  refuses(wav([sine({ amplitude: 0 })]), "silent", /silent/);
  refuses(wav([sine({ amplitude: 0 })], { bits: 8 }), "silent", /silent/, "--keep-level");
  refuses(wav([sine().fill(-1)], { bits: 8 }), "silent", /silent/);
  refuses(Buffer.from(tone).fill(0, 40, 44), "damaged", /no sound, though 48000 bytes follow/);
  refuses(tone.subarray(0, 1044), "truncated", /1000 of its 48000 bytes/);
  refuses(tone.subarray(0, 30), "truncated", /before its sound/);
  refuses(flac([tenth, tenth, tenth]).subarray(0, -100), "truncated", /after 0\.\d+ s/);
  refuses(flac([tenth, tenth, tenth], { stated: 0 }).subarray(0, -100), "truncated", /cut short/);
  refuses(flac([tenth, tenth, tenth]).fill(1, 12000, 12010), "truncated", /damaged/);
  refuses(Buffer.from(tone).fill(0, 22, 24), "damaged", /header/);
  refuses(wav([sine().fill(NaN, 12000, 12001)], { bits: 32, float: true }), "bad-sample", /0\.250 s .*NaN/);
  refuses(wav([sine().fill(Infinity, 1, 2)], { bits: 32, float: true }), "bad-sample", /too large/);

  const ogg = storedBytes(bring("a.wav", tone).clip);
  refuses(ogg.subarray(0, -1), "truncated", /cut short/);
  refuses(Buffer.from(ogg).fill(0, 500, 510), "damaged", /damaged/);
  refuses(Buffer.concat([ogg, ogg]), "unsupported-format", /more than one stream/);

  const mixed = add(save("good.wav", tone), save("empty.wav", ""), "absent.wav", "-o", "never/set.json");
  assert.deepEqual([codes(mixed), existsSync(join(scratch, "never"))], [["empty", "unreadable"], false]);
});

test("the limits hold, whatever a header says", () => {
  const hours = Array(5300).fill(0.5);
  refuses(flac(hours, { size: 65535 }), "too-long", /120\.6 minutes long, over the limit of 5 minutes/);
  refuses(flac(hours, { size: 65535, rate: 8000, stated: 0 }), "too-long", /limit of 5 minutes/);
  refuses(flac(hours.slice(0, 1100), { size: 65535, rate: 384000 }), "too-large", /256 MB/);
  refuses(wav([new Float64Array(301000)], { rate: 1000, bits: 8 }), "too-long", /5 minutes/);
  refuses(wav([sine()], { rate: 999 }), "out-of-range", /999 Hz/);
  refuses(Buffer.concat([tone, Buffer.alloc(64 << 20)]), "too-large", /64 MB/);
});

test("names in any script are kept, and give distinct ids", () => {
  const names = ["Épée.wav", "爆発.wav", "足音.wav", "game.wav", "a \"b\"\\.wav"];
  const result = add(...names.map((name) => save(`音/${name}`, tone)), "-o", "音/効果.json");
  assert.equal(result.status, 0);
  assert.deepEqual(blocksOf("音/効果.json").map(({ p }) => p.file.name), names);
  assert.equal(result.clips[0].id, "epee");
  assert.equal(readdirSync(join(scratch, "音/assets")).length, 1);
  succeeds("validate", "音/効果.json");
  assert.match(add(save("x/hit.wav", tone), save("y/HIT.flac", tone), "-o", "twice.json").diagnostics[0].message,
    /both be the clip "hit"/);
});

test("what is not stated stays unstated, with a warning", () => {
  save("a.wav", tone);
  const result = kiln("import", "sound", "a.wav", "-o", "unstated.json", "--author", "Zoë", "--source", " ");
  assert.deepEqual([result.status, codes(result)], [2, ["unstated-provenance"]]);
  assert.match(result.diagnostics[0].message, /--licence, --source or --ai/);
  assert.deepEqual(blocksOf("unstated.json")[0].p.provenance, { author: "Zoë" });
  assert.deepEqual(codes(kiln("lint", "unstated.json")), ["unstated-provenance"]);

  succeeds("import", "sound", "a.wav", "-o", "unstated.json", "--force", ...provenance.slice(2));
  assert.equal(blocksOf("unstated.json")[0].p.provenance.author, "Zoë");
  kiln("import", "sound", save("a.wav", wav([tenth])), "-o", "unstated.json", "--force");
  assert.equal(blocksOf("unstated.json")[0].p.provenance, undefined);

  for (const words of [["--ai", "maybe"], ["--author", "a\nb"], ["--licence", "x".repeat(301)], ["--clip", "a b"]]) {
    assert.equal(kiln("import", "sound", "a.wav", "-o", "never/set.json", ...words).status, 3);
  }
});

test("adding to a soundset leaves its text as it was, and replacing needs --force", () => {
  const head = '\ufeff{"doc":"soundset",\r\n\t"blocks":[{"id":"beep","b":"synth","p":{"level":"-3dB","layers":{}}}';
  const tail = '\r\n\t], "id":"my.set"}';
  save("mine.json", head + tail);
  assert.equal(add(save("one.wav", tone), save("two.wav", wav([tenth])), "-o", "mine.json").id, "my.set");
  const text = read("mine.json").toString();
  assert.ok(text.startsWith(head) && text.endsWith(tail) && !/[^\r]\n/.test(text));
  assert.deepEqual(blocksOf("mine.json").map(({ id }) => id), ["beep", "one", "two"]);

  assert.deepEqual(codes(add("two.wav", "--clip", "beep", "-o", "mine.json")), ["exists"]);
  assert.deepEqual(codes(add("two.wav", "--id", "other", "--force", "-o", "mine.json")), ["usage"]);
  assert.equal(read("mine.json").toString(), text);
  assert.equal(add("two.wav", "--clip", "beep", "--force", "-o", "mine.json").clips[0].replaced, true);
  const [beep, , two] = blocksOf("mine.json");
  assert.deepEqual(beep, { ...two, id: "beep", p: { ...two.p, level: "-3dB" } });
  succeeds("validate", "mine.json");

  for (const other of ['{"doc": "map", "blocks": []}', '{"doc": "soundset", "blocks": [', '{"doc": "soundset"}']) {
    assert.equal(add("one.wav", "-o", save("other.json", other), "--force").status, 1);
    assert.equal(read("other.json").toString(), other);
  }
});

test("a soundset that would outgrow a pack is left as it was", () => {
  const p = { file: { hash: "a".repeat(64), bytes: (5 << 20) - 1000 }, audio: { frames: 1, channels: 1, rate: 48000 } };
  const before = read(save("full/set.json", { doc: "soundset", id: "full", blocks: [{ b: "clip", id: "big", p }] }));
  assert.deepEqual(codes(add(save("a.wav", tone), "-o", "full/set.json")), ["too-large"]);
  assert.deepEqual([readdirSync(join(scratch, "full")), read("full/set.json")], [["set.json"], before]);
});

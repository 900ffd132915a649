// What an author of music is told, and hearing a score with kiln preview.
import assert from "node:assert/strict";
import test from "node:test";
import { block, kiln, map, read, save, succeeds } from "./kiln.mjs";

const sound = "builtin:sound/strings";
const score = (p, ...more) => save("score.json", {
  doc: "score", id: "test.score",
  blocks: [...more, block("score", "main", {
    key: "C", mode: "major", tempo: 120,
    sections: [{ name: "a", chords: "I | V" }], stems: [{ kind: "pad", sound }], ...p,
  })],
});
const chords = (text, more = {}) => ({ sections: [{ name: "a", chords: text, ...more }] });
const stem = (more) => ({ stems: [{ sound, ...more }] });
const two = (when) => ({ sections: [{ name: "b", chords: "V", when }, { name: "a", chords: "I | IV" }] });

// The one fault, with the text of the file from the place that it points at.
function fault(p) {
  const { status, diagnostics } = kiln("validate", score(p));
  assert.deepEqual([status, diagnostics.length], [1, 1], JSON.stringify([p, diagnostics]));
  const [found] = diagnostics;
  const line = read("score.json").toString().split("\n")[found.line - 1];
  return { ...found, there: [...line].slice(found.column - 1).join("") };
}

test("a bad chord, note, sign or bar is pointed at, with what is allowed", () => {
  const cases = [
    [chords("I | Am | V"), "bad-chord", "Am |", /I to VII.*sus4/],
    [chords("I IIII"), "bad-chord", "IIII", /I to VII/],
    [chords("I vii°"), "bad-chord", "vii°", /dim/],
    [chords("I | ii iii IV"), "bad-bar", "ii iii", /4 beats/],
    [chords("I:3 V:2"), "bad-bar", "I:3", /4 beats/],
    [chords("I:0"), "bad-length", "I:0", /1 to 96/],
    [chords(" | "), "bad-bar", " | ", /1 to 64 bars/],
    [chords("I | V", { bars: 3 }), "bad-bar", "3", /multiple of 2/],
    [stem({ notes: "C4:4 H4:4" }), "bad-note", "H4", /C4, F#5/],
    [stem({ notes: "C4:4 c4:4" }), "bad-note", "c4", /degree/],
    [stem({ notes: "1+2+3+4+5:8" }), "bad-note", "1+2", /degree/],
    [stem({ notes: "C4:8 | D4:4 E4:3" }), "bad-bar", "D4", /4 beats of 2 steps/],
    [stem({ notes: "1:4 1,,,:4", floor: "C1" }), "out-of-range", "1,,,", /C0 to B8/],
    [stem({ kind: "bass", floor: "low" }), "bad-note", "\"low", /C0 to B8/],
    [stem({ kind: "bass", steps: 5 }), "out-of-range", "5", /3, 4, 6/],
    [stem({ kind: "drum", pattern: "x.x. x*x." }), "bad-pattern", "*x.", /X \(hard\)/],
    [stem({ kind: "bass", pattern: "x_______|________" }), "bad-pattern", "________\"", /held/],
    [stem({ kind: "drum", pattern: "x.x.x.x.x.x.x.x." }), "bad-bar", "x.x", /4 beats of 2 steps/],
    [{ ...two("game.alive < 3"), ...stem({ kind: "pad", in: ["a", "chorus"] }) },
      "unknown-reference", "\"chorus", /b, a/],
  ];
  for (const [p, code, there, allowed] of cases) {
    const found = fault(p);
    assert.equal(found.code, code, found.message);
    assert.ok(found.there.startsWith(there), `${found.message}: ${found.there}`);
    assert.match(found.allowed, allowed);
  }
  assert.equal(fault(stem({ kind: "drum" })).message, "a drum needs a pattern");
  assert.equal(fault(stem({ notes: "C4:8 | D4:4 E4:3" })).message, "bar 2 has 7 steps, and needs 8");
});

test("what would do nothing is refused", () => {
  const idle = [{ seed: 3 }, chords("I", { when: "game.alive < 3" }), two(true), chords("I | V", { phrase: 2 }),
    stem({ kind: "pad", steps: 4 }), stem({ notes: "C4:8", floor: "C2" }), stem({ kind: "hit" }),
    stem({ kind: "drum", pattern: "x___x..." })];
  assert.deepEqual(idle.map((p) => fault(p).code), idle.map(() => "no-effect"));
  assert.equal(fault(stem({ kind: "pad", layer: "more" })).code, "unknown-reference");
  assert.equal(fault({ layers: [{ name: "x" }, { name: "x" }] }).code, "duplicate-id");
});

test("a score follows only the game's lasting signals", () => {
  const level = (expr) => ({ layers: [{ name: "more", level: { expr, else: "0%" } }] });
  const found = [fault(two("game.kill")), fault(level("since / 1s"))];
  assert.deepEqual(found.map(({ code }) => code), found.map(() => "wrong-signal"));
  assert.equal(fault(two("game.alvie < 3")).code, "unknown-signal");
});

test("lint warns of a line that is cut short and of a layer with no stem", () => {
  const { diagnostics } = kiln("lint", score({ layers: [{ name: "more" }], ...stem({ notes: "1:8 | 2:8 | 3:8" }) }));
  assert.deepEqual(diagnostics.map(({ code }) => code).sort(), ["cut-short", "unused"]);
});

function hear(...words) {
  const { sounds } = succeeds("preview", ...words, "-o", "heard.wav");
  return { sounds, samples: read("heard.wav").subarray(44) };
}

test("preview plays each section through with its tail, or changes over as a match would", () => {
  const file = score({ ...two("game.alive < 3"), layers: [{ name: "more" }], ...stem({ kind: "pad", layer: "more" }) });
  const [a, b] = hear(file).sounds;
  assert.deepEqual([a.section, b.section], ["a", "b"]);
  assert.ok(a.length > 4 && a.length < 4.6 && b.length > 2 && b.length < 2.6);
  assert.ok(Math.abs(hear(file, "--section", "b", "--level", "50%").sounds[0].loudness - (b.loudness - 6)) < 0.2);

  const looped = hear(file, "--section", "a", "--until", "3s").samples;
  const changed = hear(file, "--section", "a,b", "--until", "1.5s").samples;
  const second = 48000 * 4;
  assert.deepEqual([looped.length, changed.length], [3 * second, 3 * second]);
  assert.ok(looped.subarray(0, 2 * second).equals(changed.subarray(0, 2 * second)) && !looped.equals(changed));
});

test("preview plays a score and not its instruments, unless one is named", () => {
  const file = score(stem({ kind: "pad", sound: "beep" }), block("synth", "beep", { layers: { decay: "0.2s" } }));
  const ids = (...words) => hear(file, ...words).sounds.map(({ id }) => id);
  assert.deepEqual([ids(), ids("--sound", "beep"), ids("--sound", "builtin:score/menu", "--until", "1s")],
    [["main"], ["beep"], ["menu"]]);
  const refused = [[file, "--section", "c"], [file, "--level", "2"], [file, "--sound", "beep", "--section", "a"],
    [save("map.json", map()), "--section", "a"]];
  assert.deepEqual(refused.map((words) => kiln("preview", ...words, "-o", "x.wav").status), refused.map(() => 3));
});

test("the template plays, and a map that names it plays the same match", () => {
  succeeds("new", "score", "my.tune", "-o", "tune.json");
  succeeds("lint", "tune.json");
  assert.ok(hear("tune.json").samples.some((byte) => byte !== 0));
  const hash = (p, ...more) =>
    succeeds("play", save("map.json", map(block("music", "music", p))), ...more, "--rounds", "2").hash;
  assert.equal(hash({ score: "my.tune" }, "tune.json"), hash({}));
});

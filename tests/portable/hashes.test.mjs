// Every map that is shipped, and each kind of film, gives the same hash on every tick, however it is built.
// The usual build is held to golden.txt, and each other build to the whole of the usual one's hashes.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import test from "node:test";
import { at, block, filesUnder, map, read, run, sample, save, soaking } from "../e2e/kiln.mjs";
import { buildRunner, isInstalled, play, toolchains, usualRunner } from "./builds.mjs";

const goldenFile = "tests/portable/golden.txt";
const goldenTicks = 480;
const ticks = soaking ? 3600 : goldenTicks;
const recordAgain = "If that is meant, run `make golden`.";

// With the usual build, these have each compiler, each level and each machine. A soak tries every combination.
const shortForm = ["clang for WebAssembly -O0", "gcc for ARM64 -O2"];

const arena = resolve("content/templates/map/basic.json");

// Gives the name of a file for the runner to read. Each source is a name and a document's file.
function bundle(name, sources) {
  return save(name, Buffer.concat(sources.flatMap(([title, file]) => {
    const { doc, id } = JSON.parse(read(file));
    const packed = run(["pack", file, ...doc === "film" ? [arena] : [], "-o", "map.sbp"]);
    assert.ok(packed.ok, title);
    const pack = read("map.sbp");
    const line = doc === "film" ? `${JSON.parse(read(arena)).id} ${pack.length} ${id}` : `${id} ${pack.length}`;
    return [Buffer.from(`${title} ${line}\n`), pack];
  })));
}

// A digest of all the hashes, and then six bits of each, to find the tick by.
function condense(hashes) {
  const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const kept = hashes.slice(0, goldenTicks);
  return [createHash("sha256").update(kept.join(" ")).digest("hex").slice(0, 16),
    kept.map((hash) => digits[parseInt(hash.slice(-2), 16) % digits.length]).join("")];
}

const toGolden = (played) => [...played].map(([name, hashes]) => `${name} ${condense(hashes).join(" ")}\n`).join("");

// Each of these gives the first difference in words, or null.

function compareWithGolden(played, golden) {
  const recorded = new Map(golden.trimEnd().split("\n").map((line) => line.split(" "))
    .map(([name, ...rest]) => [name, rest]));
  for (const name of new Set([...played.keys(), ...recorded.keys()])) {
    if (!played.has(name) || !recorded.has(name)) {
      return `${name} ${played.has(name) ? "has not been recorded" : "is gone"}`;
    }
    const [[digest, marks], [oldDigest, oldMarks]] = [condense(played.get(name)), recorded.get(name)];
    const index = [...marks].findIndex((mark, i) => mark !== oldMarks[i]);
    if (index >= 0 || digest !== oldDigest) {
      return `${name} differs by tick ${index >= 0 ? index + 1 : goldenTicks}`;
    }
  }
  return null;
}

function compare(played, expected) {
  for (const [name, hashes] of expected) {
    const index = hashes.findIndex((hash, i) => hash !== played.get(name)?.[i]);
    if (index >= 0) {
      return `${name} first differs at tick ${index + 1}`;
    }
  }
  return null;
}

const files = ["content/templates", "content/examples"].flatMap((folder) => filesUnder(folder, /\.json$/)).sort()
  .filter((file) => JSON.parse(readFileSync(file, "utf8")).doc === "map")
  .concat(["templates/film", "examples/motion", "examples/film.take", "examples/clock"]
    .flatMap((folder) => filesUnder(`content/${folder}`, /\.json$/).sort()));
const titleOf = (file) => file.slice("content/".length, -".json".length);
const bundleOf = (name, chosen) => bundle(name, chosen.map((file) => [titleOf(file), resolve(file)]));
const expected = play(usualRunner, bundleOf("maps", files), ticks);

// What the other builds play.
const travelling = sample(files, 4);
const maps = soaking ? "maps" : bundleOf("some-maps", travelling);
const expectedThere = new Map(travelling.map(titleOf).map((title) => [title, expected.get(title)]));

// The arena again, with every player in all of the cosmetic templates.
function dress() {
  const worn = filesUnder("content/templates/cosmetic", /\.json$/).map((file) => resolve(file));
  const [id, ...items] = [arena, ...worn].map((file) => JSON.parse(read(file)).id);
  assert.ok(run(["pack", arena, ...worn, "-o", "worn.sbp"]).ok);
  const pack = read("worn.sbp");
  return save("worn", Buffer.concat([Buffer.from(`worn ${id} ${pack.length} + ${items.join(" ")}\n`), pack]));
}

const wardrobe = dress();
const expectedWorn = play(usualRunner, wardrobe, ticks);
const recording = Boolean(process.env.KILN_GOLDEN);
if (recording) {
  writeFileSync(goldenFile, toGolden(expected));
}

test("every map and film plays as it was recorded", () => {
  assert.equal(expected.size, files.length);
  assert.ok([...expected.values()].every((hashes) => new Set(hashes).size === ticks));
  const difference = compareWithGolden(expected, readFileSync(goldenFile, "utf8"));
  assert.equal(difference, null, `${difference}. ${recordAgain}`);
});

test("cosmetics answer to a match, and leave its hashes as they were", () => {
  const pairs = expectedWorn.get("worn").map((pair) => pair.split(":"));
  assert.deepEqual(pairs.map(([match]) => match), expected.get("templates/map/basic"));
  assert.ok(new Set(pairs.map(([, signals]) => signals)).size > ticks / 4);
});

test("a cue that comes one tick late is found, and its map and tick are named", () => {
  const playWithCue = (tick) => {
    const door = block("map.door", "door", { at: at(8, 0), size: at(1, 2), slide: at(0, 2) });
    const file = save("cue.json", { ...map(door), timeline: [{ at: `${tick}t`, do: "door.open" }] });
    return play(usualRunner, bundle("cue", [["same", resolve(files[0])], ["cued", file]]), goldenTicks);
  };
  const [punctual, late] = [playWithCue(100), playWithCue(101)];
  const golden = toGolden(punctual);
  assert.equal(compare(playWithCue(100), punctual), null);
  assert.equal(compare(late, punctual), "cued first differs at tick 100");
  assert.equal(compare(new Map(), punctual), "same first differs at tick 1");
  assert.equal(compareWithGolden(punctual, golden), null);
  assert.match(compareWithGolden(late, golden), /^cued differs by tick 10[01]$/);
  assert.equal(compareWithGolden(punctual, golden.replace(/cued.*\n/, "")), "cued has not been recorded");
});

for (const [name, toolchain] of Object.entries(toolchains)) {
  for (const level of ["-O0", "-O2"]) {
    if (!recording && (soaking || shortForm.includes(`${name} ${level}`))) {
      test(`${name} at ${level} gives the same hash on every tick`, (context) => {
        if (!isInstalled(toolchain)) {
          const advice = `install ${toolchain.packages}`;
          assert.notEqual(process.env.CI, "true", advice);
          context.skip(advice);
          return;
        }
        const runner = buildRunner(toolchain, level);
        assert.equal(compare(play(runner, maps, ticks), expectedThere), null);
        assert.equal(compare(play(runner, wardrobe, ticks), expectedWorn), null);
      });
    }
  }
}

// kiln import motion: its formats, and files that are odd or damaged.
import assert from "node:assert/strict";
import { symlinkSync, truncateSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { bvh, fbx, glb, gltf, point } from "./actor.mjs";
import { read, run, save, scratch } from "./kiln.mjs";
import { assertNear, degrees, ELBOW, FLOOR, HAND, HIP, imported, played, refused } from "./takes.mjs";

// The actor also sinks on to bent knees, so that the hips' place counts as well as the joints' turns.
const bend = (time) => 30 * time;
const act = (time) => ({ ...point(time), at: [0, 6 + 86 * Math.cos((bend(time) * Math.PI) / 180), 0],
  LeftUpLeg: [-bend(time), 0, 0], RightUpLeg: [-bend(time), 0, 0], LeftLeg: [2 * bend(time), 0, 0],
  RightLeg: [2 * bend(time), 0, 0] });

function assertActs(file, format, ...options) {
  const take = played(file, ...options);
  assert.deepEqual([take.format, take.frames.length], [format, 61]);
  assertNear(degrees(take.frames[20], ELBOW), -60, 0.5, "the arm");
  assertNear(degrees(take.frames[60], HAND), 0, 0.5, "the forearm");
  assertNear(take.frames[60][HIP][1], FLOOR + 860 * Math.cos(Math.PI / 6), 3, "the hip");
}

const scene = gltf({ Point: [act, 1] });
const withUri = (uri) => ({ ...scene.json, buffers: [{ ...scene.json.buffers[0], uri }] });

test("FBX, GLB and glTF give what BVH does, and are known by their bytes", () => {
  assertActs(save("a.dat", bvh(act)), "BVH");
  assertActs(save("b.dat", fbx(act, { pre: { RightArm: 40, LeftLeg: -25 } })), "FBX");
  assertActs(save("c.dat", glb(scene)), "glTF");
  assertActs(save("d.dat", withUri(`data:application/octet-stream;base64,${scene.data.toString("base64")}`)), "glTF");
  save("art/my moves.bin", scene.data);
  assertActs(save("art/e.gltf", withUri("my%20moves.bin")), "glTF");
});

test("the longest animation is taken unless another is named, and the rest are listed", () => {
  const file = save("two.glb", glb(gltf({ Point: [act, 1], Slow: [(time) => point(time / 2), 2] })));
  const { chose, skipped, ticks } = imported(file);
  assert.deepEqual([chose.animation, ticks], ["Slow", 120]);
  assert.match(skipped[0].why, /1 "Point" \(1.0s\)/);
  assertActs(file, "glTF", "--animation", "Point");
  assert.equal(imported(file, "--animation", "1").ticks, 60);
  assert.match(refused(file, /no animation "Run"/, "--animation", "Run").hint, /"Point".*"Slow"/);
});

test("a file can name no other, but for a .gltf's .bin in the same folder", () => {
  save("data.bin", scene.data);
  save("inner/data.txt", scene.data);
  save("inner/deeper/data.bin", scene.data);
  for (const uri of ["../data.bin", "..%2Fdata.bin", join(scratch, "data.bin"), "deeper/data.bin", "data.txt"]) {
    refused(save("inner/far.gltf", withUri(uri)), /not a .bin file in the same folder/);
  }
  symlinkSync("../data.bin", join(scratch, "inner/link.bin"));
  refused(save("inner/far.gltf", withUri("link.bin")), /not an ordinary file/);
  refused(save("inner/far.gltf", withUri("absent.bin")), /cannot read inner\/absent.bin/);
  const json = { ...scene.json, buffers: [{ byteLength: 4 }, ...withUri("data.bin").buffers],
    bufferViews: [{ ...scene.json.bufferViews[0], buffer: 1 }] };
  refused(save("far.glb", glb({ json, data: Buffer.alloc(4) })), /cannot be read.*data.bin/);
});

const text = bvh(act);

test("a BOM, any line ends, tabs, blank lines, too low a count and standard input make no difference", () => {
  const blocks = () => JSON.parse(read("take.json")).blocks;
  imported(save("plain.bvh", text));
  const expected = blocks();
  let line = 0;
  for (const odd of [`\ufeff${text.replaceAll("\n", "\r\n")}`, text.replaceAll(" ", "\t").trimEnd(),
    text.replaceAll("\n", () => ["\r", " \n\n", "\r\n"][line++ % 3]), text.replace("Frames: 31", "Frames: 9")]) {
    imported(save("odd.bvh", odd));
    assert.deepEqual(blocks(), expected);
  }
  assert.equal(run(["import", "motion", "-", "-o", "take.json", "--force"], { input: text }).status, 0);
  assert.deepEqual(blocks(), expected);
});

test("a BVH file that is wrong is refused, with the cause and the line", () => {
  const lines = text.split("\n");
  const count = lines.indexOf("Frames: 31") + 1;
  const changed = (number, change) => lines.map((line, i) => (i + 1 === number ? change(line) : line)).join("\n");
  for (const [content, pattern, line] of [
    [changed(count, () => "Frames: 32"), /has 32 frames, and it has 31/, count],
    [changed(count, () => "Frames: 4000000000"), /has 4000000000 frames, and it has 31/, count],
    [[...lines.slice(0, count - 1), "Frames: 0", lines[count]].join("\n"), /at least two frames/, count],
    [changed(count + 1, () => "Frame Time: 0"), /"0" in place of a frame's time/, count + 1],
    [changed(count + 1, () => "Frame Time: 0,033"), /"0,033"/, count + 1],
    [changed(count + 5, (row) => row.replace(/^0/, "NaN")), /"NaN" in place of a number/, count + 5],
    [changed(count + 5, (row) => row.slice(2)), /does not have 57 numbers/, count + 5],
    [text.slice(0, -9), /does not have 57 numbers/, count + 32],
    [lines.slice(0, 20).join("\n"), /ends before "MOTION"/, 20],
    [`HIERARCHY\n${"JOINT a {\n".repeat(1e4)}`, /nested too deeply/, 102],
    [changed(count + 1, () => "Frame Time: 1000"), /limit is 20 minutes/],
    [changed(count + 5, (row) => row.replace(/^0/, "1e9")), /leaps/],
    [text.replace("Xposition", "Wposition"), /cannot be read.*Wposition/],
  ]) {
    assert.equal(refused(save("bad.bvh", content), pattern).line, line, `${pattern}`);
  }
});

test("so is one that is empty, huge, cut short or of another kind", () => {
  refused(save("empty.bvh", ""), /is empty/);
  refused(save("wide.bvh", Buffer.from(`\ufeff${text}`, "utf16le")), /UTF-16/);
  refused(save("note.bvh", "Hello"), /not a format/);
  refused(save("map.gltf", { doc: "map" }), /not glTF/);
  refused(save("still.glb", glb({ ...scene, json: { ...scene.json, animations: undefined } })), /no animation/);
  truncateSync(join(scratch, save("huge.bvh", text)), 65 << 20);
  refused("huge.bvh", /limit of 64 MB/);
  for (const whole of [Buffer.from(fbx(act)), glb(scene)]) {
    refused(save("cut.dat", whole.subarray(0, whole.length >> 1)), /cannot be read/);
  }
  const data = Buffer.from(scene.data);
  data.writeFloatLE(NaN, 64);
  refused(save("nan.glb", glb({ ...scene, data })), /not a number/);
  const nodes = scene.json.nodes.map((node, i) => (i === 3 ? { ...node, children: [0] } : node));
  refused(save("loop.glb", glb({ ...scene, json: { ...scene.json, nodes } })), /cannot be read/);
});

// kiln import motion: what it makes of an actor's movement.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { bvh, joints, point, ramp } from "./actor.mjs";
import { samplesOf } from "./importing.mjs";
import { kiln, read, save, succeeds } from "./kiln.mjs";
import { assertFeetHold, assertNear, BACK_HAND, BACK_HEEL, degrees, ELBOW, FLOOR, HAND, HEAD, HEEL, HIP, imported,
  NECK, played, refused } from "./takes.mjs";

const file = (act, options) => save("actor.bvh", bvh(act, options));
const motion = () => JSON.parse(read("take.json")).blocks.find(({ b }) => b === "motion").p;
const range = (values) => Math.max(...values) - Math.min(...values);

function assertPoints({ frames }) {
  assert.equal(frames.length, 61);
  for (const tick of [0, 20, 45, 60]) {
    assertNear(degrees(frames[tick], ELBOW), -90 + 1.5 * tick, 0.5, `the arm at tick ${tick}`);
    assertNear(degrees(frames[tick], NECK), 90, 0.5, "the spine");
    assertNear(frames[tick][HIP][1], FLOOR + 860, 3, "the hip");
  }
}

test("a motion becomes a film in which the killer plays it, clear of the victim and within the picture", () => {
  const take = played(file(point));
  assertPoints(take);
  assert.equal(assertFeetHold(take.frames), 1);
  assert.deepEqual([take.chose.up, take.chose.view, take.ticks], ["y", "0deg", 60]);
  assert.deepEqual(take.cues, [{ name: "peak", kind: "mark", take: 60, screen: 60 }]);
  const xs = (frames) => frames.flat().map(([x]) => x);
  assert.ok(Math.max(...xs(take.frames)) + 200 < Math.min(...xs(take.victim.frames)));
  const [{ centre, width }] = take.camera;
  for (const [x, y] of [...take.frames.flat(), ...take.victim.frames.flat()]) {
    assert.ok(Math.abs(x - centre[0]) < width / 2 && Math.abs(y - centre[1]) < width / 4);
  }
  assert.deepEqual(kiln("lint", "take.json").diagnostics.map(({ code }) => code), ["no-impact"]);
  assert.equal(kiln("import", "motion", "actor.bvh", "-o", "take.json").diagnostics[0].code, "exists");
});

test("the frame rate, the unit, the up axis and the way that the actor faces make no difference", () => {
  assertPoints(played(file(point, { rate: 119.88, seconds: 1.001, scale: 0.0254 })));
  for (const [up, Hips, at] of [["z", [90, 0, 130], [40, 7, 92]], ["y", [0, -115, 0], [300, 92, -50]],
    ["-x", [0, 0, 90], [-92, 0, 0]]]) {
    const take = played(file((time) => ({ ...point(time), Hips, at })));
    assert.equal(take.chose.up, up);
    assertPoints(take);
  }
});

test("each joint turns in the order of its own channels", () => {
  // A hanging arm that turns about x and then about y ends out to the side. The other way round, it ends ahead.
  const act = (time) => ({ RightArm: [-90, -90, 0], LeftArm: [-90, 90, 0], Neck: [10 * time, 0, 0] });
  const { frames } = played(file(act, { orders: { RightArm: "ZXY", LeftArm: "ZYX" } }), "--view", "0deg");
  assertNear(degrees(frames[0], HAND), 0, 1, "the right arm, which is ahead");
  assertNear(degrees(frames[0], BACK_HAND), -90, 1, "the left, which points away from the camera and so hangs");
});

test("--up and --view overrule what would be found", () => {
  const flap = file((time) => ({ RightArm: [0, 0, -90 * time], LeftArm: [0, 0, 90 * time] }));
  assert.ok(Math.abs(Math.sin((parseFloat(imported(flap).chose.view) * Math.PI) / 180)) > 0.8);
  assertNear(degrees(played(flap, "--view", "90deg").frames[40], ELBOW), -150, 1, "the right arm, from in front");
  const back = played(file(point), "--view", "180deg");
  assert.ok(back.facings.every((facing) => facing === -1));
  assertNear(degrees(back.frames[40], ELBOW), -150, 1, "the arm, from the left");
  const lying = played("actor.bvh", "--up", "z", "--view", "0deg").frames[0];
  assert.ok(lying[HEAD][1] < 400);
});

test("LeftShoulder is a collar bone or an upper arm, as the skeleton has it", () => {
  assert.equal(imported(file(point)).joint["left-shoulder"], "LeftArm");
  const expected = motion();
  const rigs = [
    { Shoulder: "$Collar", Arm: "$Shoulder", ForeArm: "$Elbow", Hand: "$Wrist", UpLeg: "$Hip", Foot: "$Ankle" },
    { Shoulder: "clavicle_#", Arm: "upperarm_#", ForeArm: "lowerarm_#", Hand: "hand_#", Foot: "foot_#" },
    { Arm: "Bip01 # UpperArm", Hand: "Bip01 # Hand", Foot: "Bip01 # Foot" },
    { Arm: "#humerus", Hand: "#wrist", Foot: "#foot" },
  ];
  for (const rig of rigs) {
    const rename = (name) => name.replace(/^(Left|Right)(.*)/, (whole, side, part) =>
      rig[part]?.replace("$", side).replace("#", side[0].toLowerCase()) ?? whole);
    const { joint, chose } = imported(file(point, { rename }));
    assert.deepEqual([joint["left-shoulder"], chose.joints], [rename("LeftArm").replaceAll(" ", "_"), "by name"]);
    assert.deepEqual(motion(), expected);
  }
});

const nameless = (name) => `Bone.${`${joints.findIndex(([other]) => other === name)}`.padStart(3, "0")}`;

test("a skeleton whose names say nothing is known by its shape", () => {
  const take = played(file(point, { rename: nameless }));
  assert.deepEqual([take.joint["right-wrist"], take.joint["left-knee"]], [nameless("RightHand"), nameless("LeftLeg")]);
  assertPoints(take);
});

test("a skeleton that cannot be mapped lists its joints, and takes a mapping", () => {
  const lopsided = save("odd.bvh", bvh(point, { rename: nameless }).replace("OFFSET 0 -30 0", "OFFSET 0 -70 0"));
  const { code, hint } = refused(lopsided, /left-wrist, right-wrist/);
  assert.equal(code, "unmapped-skeleton");
  assert.ok(joints.every(([name]) => hint.includes(nameless(name))));
  const mapping = [["left-wrist", "LeftHand"], ["right-wrist", "RightHand"], ["left-ankle", "LeftFoot"],
    ["right-ankle", "RightFoot"]].flatMap(([part, name]) => ["--joint", `${part}=${nameless(name)}`]);
  assertPoints(played(lopsided, ...mapping));
  refused(lopsided, /no joint "Skull"/, "--joint", "head=Skull");
  refused(lopsided, /no part "tail"/, "--joint", "tail=Bone1");
});

const T_POSE = { RightArm: [0, 0, -90], LeftArm: [0, 0, 90] };

test("a T-pose at the start is dropped, whether it is one frame or is held", () => {
  const take = played(file(point, { first: T_POSE }));
  assert.deepEqual(take.skipped.map(({ layer, count }) => [layer, count]), [["frames", 1]]);
  assertPoints(take);
  const out = (time) => 90 - 90 * ramp(time, 1, 1.4);
  const held = (time) => ({ RightArm: [point(time - 2).RightArm[0], 0, -out(time)], LeftArm: [0, 0, out(time)] });
  const { frames } = played(file(held, { seconds: 3 }));
  assertNear(frames.length, 60 + 15, 4, "the action and a quarter of a second before it");
});

test("idle ends are trimmed, --from and --to are exact, and the busiest twelve seconds are kept", () => {
  const late = file((time) => point(time - 2), { seconds: 5 });
  assertNear(imported(late).ticks, 60 + 2 * 15, 4);
  assertPoints(played(late, "--from", "2s", "--to", "3s"));
  refused(late, /lasts 5.00s/, "--from", "6s");
  refused(late, /--to is not after/, "--from", "2s", "--to", "1s");
  const rising = (time) => ({ RightArm: [(40 + 3 * time) * Math.sin(6 * time), 0, 0] });
  const long = imported(file(rising, { seconds: 20, rate: 15 }));
  assert.equal(long.ticks, 720);
  assertNear(parseFloat(long.chose.stretch), 8, 0.3, "the start");
});

// Legs swing 20 degrees each way in a stride of a second, and the one that goes forward bends to clear the floor.
function walk(time, travel) {
  const phase = (time * 2) % 1;
  const angle = 20 * (1 - 2 * phase);
  const [down, up] = Math.floor(time * 2) % 2 ? ["Left", "Right"] : ["Right", "Left"];
  const reach = (turn) => 86 * Math.sin((turn * Math.PI) / 180);
  const lift = 35 * Math.sin(Math.PI * phase);
  const z = (2 * Math.floor(time * 2) + 1) * reach(20) - reach(angle);
  return { at: [0, 6 + 86 * Math.cos((angle * Math.PI) / 180), z * travel], [`${down}UpLeg`]: [-angle, 0, 0],
    [`${up}UpLeg`]: [angle - lift, 0, 0], [`${up}Leg`]: [2 * lift, 0, 0] };
}

test("a foot that is down stays put, though the recording's slips or walks on the spot", () => {
  for (const travel of [1, 0.85, 0]) {
    const { frames } = played(file((time) => walk(time, travel), { seconds: 2 }));
    assert.ok(assertFeetHold(frames) > 0.8);
    assertNear(frames.at(-1)[HIP][0] - frames[0][HIP][0], 4 * 588 * (travel || 1), 80, "four steps");
    assert.ok(range(frames.map((frame) => frame[BACK_HEEL][1])) > 100);
  }
});

test("a jump leaves the floor, and turning round is noted but a somersault is not", () => {
  const leap = (time) => ramp(time, 0.5, 1.5);
  const flip = played(file((time) => ({ Hips: [360 * leap(time), 0, 0],
    at: [0, 92 + 400 * leap(time) * (1 - leap(time)), 0] }), { seconds: 2 }), "--from", "0s");
  assertNear(flip.frames[60][HIP][1], FLOOR + 860 + 1000, 10, "the top of the jump");
  assertNear(degrees(flip.frames[60], NECK), -90, 1, "upside down");
  assert.ok(flip.facings.every((facing) => facing === 1));
  const { facings } = played(file((time) => ({ Hips: [0, 180 * time * 1.01, 0] })), "--view", "0deg");
  assert.deepEqual([facings.lastIndexOf(1), facings.indexOf(-1)], [29, 30]);
});

test("--as motion writes a document that any film can play from", () => {
  assertPoints(played(file(point), "--as", "motion", "--id", "my.moves"));
  const film = save("film.json", { doc: "film", id: "my.film",
    blocks: [{ b: "film.take", id: "take", p: { like: "my.moves/take" } }] });
  assertPoints(succeeds("export", "take", film, "take.json"));
  const alone = succeeds("export", "take", "take.json", "--block", "killer-motion");
  assertPoints(alone);
  assert.equal(alone.frames[0][HIP][0], 0);
});

const { samples, skip } = samplesOf("bvh");
const reaches = (frames, joint, from) => frames.map((frame) => frame[joint][0] - frame[from][0]);
const highest = (frames, ...parts) => Math.max(...frames.flatMap((frame) => parts.map((part) => frame[part][1])));

// Each has its up axis, its upper arm, whether it starts with a T-pose, and what its action must show.
const expectations = {
  "punch-cmu-02_05-first600": ["y", "LeftArm", true, (frames) => Math.max(...reaches(frames, HAND, NECK)) > 550],
  "kick-cmu-10_03-daz": ["y", "lShldr", true, (frames) => range(reaches(frames, HEEL, HIP)) > 900],
  "spin-kicks-fall-cmu-88_04": ["y", "LeftShoulder", true, (frames) => highest(frames, HEEL, BACK_HEEL) > 1700],
  "dance-mixamo-names-first400": ["y", "LeftArm", false, (frames) => highest(frames, HEEL, BACK_HEEL) > 800],
  "wave-z-up": ["z", "LeftArm", true,
    (frames) => frames.some((frame) => frame[HAND][1] > frame[NECK][1] && frame[HAND][0] > frame[NECK][0] + 400)],
};

for (const [name, [up, arm, posed, shows]] of Object.entries(expectations)) {
  test(`${name} stands upright on planted feet, with its action across the picture`, { skip }, () => {
    const { frames, chose, joint, skipped } = played(join(samples, `${name}.bvh`));
    assert.deepEqual([chose.up, joint["left-shoulder"], skipped.some(({ why }) => /T-pose/.test(why))],
      [up, arm, posed]);
    assertNear(degrees(frames[0], NECK), 90, 25, "the spine");
    assert.ok(frames[0][HEAD][1] > 1400 && frames.flat().every(([, y]) => y >= 0));
    assert.ok(assertFeetHold(frames) > 0.25);
    assert.ok(shows(frames));
  });
}

// Imports motion, and measures the take that comes of it.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { kiln, scratch, succeeds } from "./kiln.mjs";

export const [HEAD, NECK, HIP, ELBOW, HAND, BACK_ELBOW, BACK_HAND, KNEE, HEEL, TOE, BACK_KNEE, BACK_HEEL] =
  Array(13).keys();
const parents = [NECK, HIP, HIP, NECK, ELBOW, NECK, BACK_ELBOW, HIP, KNEE, HEEL, HIP, BACK_KNEE, BACK_HEEL];
const lengths = [240, 500, 0, 310, 310, 310, 310, 430, 430, 120, 430, 430, 120]; // Of Brawl's profile.body.
export const FLOOR = 70; // Where a heel is, when it is down.

export const distance = ([ax, ay], [bx, by]) => Math.hypot(ax - bx, ay - by);
export const degrees = (frame, joint) =>
  (Math.atan2(frame[joint][1] - frame[parents[joint]][1], frame[joint][0] - frame[parents[joint]][0]) * 180) / Math.PI;

export function assertNear(actual, expected, tolerance, what = "") {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${what}: ${actual} is not within ${tolerance} of ${expected}`);
}

export function assertBonesHold(frames) {
  const worst = Math.max(...frames.map((frame) =>
    Math.max(...frame.map((at, joint) => Math.abs(distance(at, frame[parents[joint]]) - lengths[joint])))));
  assertNear(worst, 0, 2, "a bone's stretch");
}

// No heel sinks, and none moves for as long as it is down. Gives the share of ticks in which one is.
export function assertFeetHold(frames) {
  const down = (at) => at[1] < FLOOR + 4;
  for (const heel of [HEEL, BACK_HEEL]) {
    let landed = null;
    frames.forEach((frame, tick) => {
      assert.ok(frame[heel][1] > FLOOR - 3, `a heel sinks at tick ${tick}`);
      landed = down(frame[heel]) ? landed ?? frame[heel][0] : null;
      assertNear(frame[heel][0], landed ?? frame[heel][0], 3, `a planted heel at tick ${tick}`);
    });
  }
  return frames.filter((frame) => down(frame[HEEL]) || down(frame[BACK_HEEL])).length / frames.length;
}

export function imported(file, ...options) {
  const report = succeeds("import", "motion", file, "-o", "take.json", "--force", ...options);
  const chose = Object.fromEntries(report.choices.map(({ about, choice }) => [about, choice]));
  return { ...report, chose, joint: Object.fromEntries(report.mapped.map(({ layer, as }) => [as, layer])) };
}

export function played(file, ...options) {
  const report = imported(file, ...options);
  const take = succeeds("export", "take", "take.json");
  assertBonesHold(take.frames);
  return { ...take, ...report };
}

// Gives the diagnostic.
export function refused(file, pattern, ...options) {
  const { status, diagnostics } = kiln("import", "motion", file, "-o", "never.json", ...options);
  assert.match(diagnostics[0]?.message ?? "", pattern);
  assert.ok(!existsSync(join(scratch, "never.json")));
  assert.equal(status, diagnostics[0].code === "usage" ? 3 : 1);
  return diagnostics[0];
}

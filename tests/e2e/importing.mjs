// Imports a level, and checks what must hold for any format.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { soaking, succeeds } from "./kiln.mjs";

// A folder of third-party samples, and the reason to skip its tests if there is one.
export function samplesOf(folder) {
  const samples = resolve(process.env.KILN_SAMPLES ?? "../shared/samples", folder);
  return { samples, skip: !existsSync(samples) && "the third-party samples are not here; set KILN_SAMPLES" };
}

const edges = (points) => points.map((point, i) => [point, points[(i + 1) % points.length]]);
const squareMetres = ({ points }) =>
  edges(points).reduce((sum, [[ax, ay], [bx, by]]) => sum + ax * by - bx * ay, 0) / 2e6;
export const holds = ({ points }, x, y) =>
  edges(points)
    .filter(([[ax, ay], [bx, by]]) => ay > y !== by > y && x < ax + ((y - ay) * (bx - ax)) / (by - ay)).length % 2;

export function bringIn(format, file, ...options) {
  const report = succeeds("import", format, file, "-o", "level.json", "--force", ...options);
  succeeds("validate", "level.json");
  const geometry = succeeds("export", "geometry", "level.json");
  for (const [x, y] of geometry.spawns) {
    const solidAt = (dx, dy) => geometry.solids.filter((solid) => holds(solid, x + dx, y + dy));
    assert.ok([-290, 0, 290].some((dx) => solidAt(dx, -15).length > 0), `nothing is under ${x}, ${y}`);
    assert.ok([200, 900, 1700].every((dy) => solidAt(0, dy).every((solid) => solid.oneWay)), `${x}, ${y} is buried`);
  }
  const still = geometry.solids.filter((solid) => !solid.moving && !solid.oneWay);
  return { ...report, ...geometry, area: still.reduce((sum, solid) => sum + squareMetres(solid), 0) };
}

export function assertPlays() {
  const rounds = soaking ? 1000 : 50;
  const report = succeeds("play", "level.json", "--bots", "4", "--rounds", `${rounds}`);
  const deaths = Object.values(report.deaths).reduce((a, b) => a + b);
  assert.ok(report.timeouts <= rounds / 10, `${report.timeouts} timeouts`);
  assert.ok(report.deathsAfterHit > deaths / 2, `${report.deathsAfterHit} of ${deaths} followed a hit`);
}

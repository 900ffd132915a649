// The report of kiln play, and its heat map.
import assert from "node:assert/strict";
import test from "node:test";
import { at, block, kiln, map, read, save, succeeds } from "./kiln.mjs";

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const spikes = (id, x, p) => block("map.spikes", id, { at: at(x, 0), ...p });
const lively = save("lively.json", map(
  block("map.spawns", "spawns", { points: [at(-8, 0), at(8, 0), at(-4, 0)] }),
  block("map.solid", "shelf", { at: at(0, 8), size: at(4, 0.5) }),
  spikes("trap", 0, { lethal: true }),
  spikes("idle", 6, { run: false }),
  block("logic.timer", "beat", { time: "1t", repeat: true }),
  block("logic.once", "first", { in: true }),
));
const play = (file, ...words) => succeeds("play", file, "--bots", "2", "--rounds", "30", ...words);
const report = play(lively);

test("the report and the heat map do not depend on the number of threads", () => {
  const [one, five] = ["1", "5"].map((threads) =>
    [play(lively, "--threads", threads, "--heatmap", "heat.png"), read("heat.png")]);
  assert.deepEqual(one, five);
  assert.deepEqual(one[0].files, ["heat.png"]);
  assert.equal(one[1].toString("latin1", 1, 4), "PNG");
  assert.equal(kiln("play", lively, "--heatmap", lively).status, 3);
});

test("each spawn's share is of the rounds that it was used in, within Wilson's interval", () => {
  assert.deepEqual(report.spawns.map((spawn) => spawn.at), [[-8000, 0], [8000, 0], [-4000, 0]]);
  assert.deepEqual(report.spawns.map((spawn) => spawn.wins), report.wins);
  for (const { rounds, wins, share, interval, fair } of report.spawns) {
    assert.equal(rounds, 20);
    assert.equal(share, wins / 20);
    assert.ok(Math.abs(fair - sum(report.wins) / 60) < 1e-4);

    // Its ends are the chances from which the share lies 1.96 standard errors.
    for (const end of interval) {
      assert.ok(Math.abs(Math.abs(share - end) - 1.96 * Math.sqrt(end * (1 - end) / rounds)) < 1e-3);
    }
    assert.ok(interval[0] <= share && share <= interval[1] && interval[0] < interval[1]);
  }
});

test("round lengths are summed up by nearest rank", () => {
  const totals = [1, 2, 3].map((rounds) => succeeds("play", lively, "--rounds", `${rounds}`));
  const lengths = totals.map(({ ticks }, i) => ticks - (totals[i - 1]?.ticks ?? 0)).sort((a, b) => a - b);
  const { mean, ...ranks } = totals[2].length;
  assert.deepEqual(ranks, { p50: lengths[1], p95: lengths[2], max: lengths[2] });
  assert.ok(Math.abs(mean - sum(lengths) / 3) < 1e-3);
});

test("events are counted, those of a round's last tick too", () => {
  assert.equal(report.events["beat.out"], report.ticks);
  assert.equal(report.events["first.out"], 30);
  assert.equal(report.events["idle.hit"], 0);
  assert.deepEqual(["idle.hit", "first.out"].map((name) => report.rareEvents.includes(name)), [true, false]);
});

test("deaths go to the block that dealt them", () => {
  const everywhere = save("everywhere.json", map(
    spikes("floor", 0, { span: "50m", reach: "3m", rest: "0s", out: "60s", lethal: true })));
  const { deaths, deathsByBlock, byHazard, events } = play(everywhere);
  assert.ok(deaths.hazard >= 30);
  assert.deepEqual(deathsByBlock, { floor: deaths.hazard });
  assert.equal(byHazard.floor.deaths, deaths.hazard);
  assert.ok(events["floor.hit"] >= 30);
  assert.equal(byHazard.floor.active, 1);
  assert.ok(byHazard.floor.near > 0.95);
});

test("a hazard is near only while it warns or harms", () => {
  assert.deepEqual(report.byHazard.idle, { deaths: 0, active: 0, near: 0, nearTicks: 0 });

  // It rests for 3 s of every 5, and a round starts with a rest.
  const { active, near } = report.byHazard.trap;
  assert.ok(active > 0.25 && active <= 0.41 && near > 0 && near < active);
  assert.equal(play(lively, "--hazards", "off").byHazard.trap.active, 0);
});

test("ground out of reach is listed, and does not count against coverage", () => {
  const [shelf, ...others] = report.unreachable;
  assert.deepEqual([shelf.on, shelf.from[1], shelf.to[1], others], ["shelf", 8500, 8500, []]);
  assert.ok(shelf.from[0] < -1500 && shelf.to[0] > 1500);
  assert.ok(report.coverage > 0.9);
});

test("a spawn beside the only weapon is armed first, and one on spikes is out first", () => {
  const racks = [{ at: at(-7, 0), item: "builtin:weapon/shotgun" }];
  const spawns = { points: [at(-8, 0), at(8, 0)], racks, every: "0s" };
  const armed = play(save("rack.json", map(block("map.spawns", "spawns", spawns)))).spawns;
  assert.deepEqual(armed.map((spawn) => [spawn.armedFirst, spawn.outByBlock]), [[1, 0], [0, 0]]);
  const pit = block("map.hazard", "pit", { kind: "kill", at: at(5, 0), size: at(2, 2) });
  const caught = play(save("pit.json", map(pit))).spawns;
  assert.deepEqual(caught.map((spawn) => [spawn.outFirst, spawn.outByBlock]), [[0, 0], [1, 1]]);
});

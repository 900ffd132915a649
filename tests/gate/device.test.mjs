// `kiln gate --device`, with no display. Whether this machine is fast enough is not asked.
import assert from "node:assert/strict";
import test from "node:test";
import { at, block, kiln, map, read, run, save } from "../e2e/kiln.mjs";

const env = { ...process.env, SDL_VIDEODRIVER: "dummy" };
const device = (...words) => run(["gate", ...words, "--size", "320x180", "--renderer", "cpu"], { env });
const load = (file) => JSON.parse(read(file));
const stageOf = (report) => report.stages.find(({ name }) => name === "determinism");
const scenarioOf = (report) => stageOf(report).metrics["test.map"].scenario;
const besidesTime = ({ diagnostics }) => diagnostics.filter(({ code }) => code !== "device-too-slow");

kiln("pack", save("map.json", map()), "-o", "map.sbp");
kiln("gate", "map.sbp", "--fast", "--only", "determinism", "--no-cache", "-o", "gated.json");

function reportWith(change) {
  const report = load("gated.json");
  change(report);
  return save("report.json", report);
}

test("a run attaches each tier's times and the gate's own hashes, in place of the last of its name", () => {
  const earlier = [{ name: "bench", ok: false }, { name: "phone", ok: true }];
  const file = reportWith((report) => Object.assign(report, { ok: false, devices: earlier }));
  const result = device("map.sbp", "--device", "bench", "--report", file);
  assert.deepEqual(besidesTime(result), []);

  const report = load(file);
  const [phone, bench, ...rest] = report.devices;
  assert.deepEqual([phone, bench, rest], [earlier[1], result.device, []]);
  assert.deepEqual([report.ok, report.stages], [bench.ok, load("gated.json").stages]);
  assert.deepEqual([bench.name, bench.ok, bench.size], ["bench", result.ok, [320, 180]]);
  assert.match(bench.renderer, /^cpu: \w+$/);
  assert.ok(bench.machine.system && bench.machine.cores > 0);
  assert.deepEqual(Object.keys(bench.maps[0].tiers), ["low", "medium", "high"]);
  for (const { first, p50, p95, worst, hash, hashes } of Object.values(bench.maps[0].tiers)) {
    assert.ok(first > 0 && p50 > 0 && p50 <= p95 && p95 <= worst);
    assert.deepEqual([hash, hashes], [scenarioOf(report).hash, scenarioOf(report).hashes]);
  }
});

test("a run does not redeem a report that a stage refused", () => {
  const file = reportWith((report) => (report.stages[0].ok = false));
  const result = device("map.sbp", "--device", "bench", "--report", file);
  assert.notEqual(result.status, 0);
  assert.equal(result.diagnostics.some(({ code }) => code === "still-refused"), result.device.ok);
  assert.equal(load(file).ok, false);
});

test("hashes that differ from the gate's refuse the pack, by their first tick", () => {
  const file = reportWith((report) => {
    const scenario = scenarioOf(report);
    scenario.ticks = 10;
    scenario.hashes = scenario.hashes.slice(0, 4 * 6).padEnd(10 * 6, "0");
  });
  const result = device("map.json", "--device", "bench", "--report", file, "--sheet", "sheet.html");
  assert.equal(result.status, 1);
  assert.match(read("sheet.html").toString(), /on bench: refused.*<h3>On bench.*the hash first differs/s);
  assert.equal(besidesTime(result)[0].message,
    "on the low tier of test.map, the hash first differs from the gate's at tick 5");
  assert.deepEqual([load(file).ok, load(file).devices[0].ok], [false, false]);
});

test("a report that does not fit is refused, and left as it was", () => {
  const other = save("other.json", map(block("map.solid", "ground", { at: at(0, -1), size: at(20.001, 1) })));
  const cases = [
    ["wrong-pack", other, () => {}],
    ["wrong-build", "map.sbp", (report) => report.simulation++],
    ["too-new", "map.sbp", (report) => report.format++],
    ["not-a-report", "map.sbp", (report) => delete report.stages],
    ["no-scenario", "map.sbp", (report) => (stageOf(report).metrics = {})],
    ["no-scenario", "map.sbp", (report) => scenarioOf(report).ticks++],
  ];
  for (const [code, operand, change] of cases) {
    const file = reportWith(change);
    const before = read(file);
    const { status, diagnostics } = device(operand, "--device", "bench", "--report", file);
    assert.deepEqual([status, diagnostics.map((diagnostic) => diagnostic.code), read(file)], [1, [code], before]);
  }
});

test("a device run's options go only with each other", () => {
  const cases = [
    [["--device", "bench"], /needs both/],
    [["--report", "gated.json"], /needs both/],
    [["--device", "bench", "--report", "gated.json", "--fast"], /--fast does not go with/],
    [["--device", "my phone", "--report", "gated.json"], /cannot be "my phone"/],
  ];
  for (const [words, message] of cases) {
    const { status, diagnostics } = device("map.sbp", ...words);
    assert.equal(status, 3);
    assert.match(diagnostics[0].message, message);
  }
});

// Timelines, wires and shared groups of logic, through the commands.
import assert from "node:assert/strict";
import test from "node:test";
import Ajv from "ajv/dist/2020.js";
import { at, block, kiln, map, read, save, succeeds } from "./kiln.mjs";

const spot = (zoom) => block("shape", "spot", { kind: "circle", at: at(0, 4), radius: "1m", zoom });

function picture(time, ...files) {
  succeeds("preview", ...files, "--at", time, "--size", "320x180", "--bots", "0", "-o", "still.png");
  return read("still.png").toString("base64");
}

// Its count is 1, and then `to` once `key` has come on.
const meters = {
  doc: "logic", id: "lib.meters",
  groups: {
    meter: {
      args: { key: null, to: 3 },
      blocks: [block("logic.counter", "count", { start: 1 })],
      timeline: [{ on: "$key", do: { do: "count.set", value: "$to" } }],
    },
  },
};
const using = (name) => ({
  ...map(block("logic.counter", "clock", {}), { use: name, id: "m", with: { key: "clock.value >= 1" } },
    spot("m.count.value")),
  timeline: [{ at: "1s", do: "clock.add:1" }],
});

test("a group plays the same from its own document, another document or a library", () => {
  const { hash } = succeeds("pack", save("meters.json", meters), "-o", "meters.sbp");
  const ways = [
    [save("own.json", { ...using("meter"), groups: meters.groups })],
    [save("near.json", using("lib.meters/meter")), "meters.json"],
    [save("far.json", { ...using("kit:lib.meters/meter"), uses: { kit: hash } }), "meters.sbp"],
  ];
  for (const [time, zoom] of [["0.5s", 1], ["2s", 3]]) {
    const expected = picture(time, save("plain.json", map(spot(zoom))));
    for (const files of ways) {
      assert.equal(picture(time, ...files), expected, `${files[0]} at ${time}`);
    }
  }
});

test("a logic document's groups are checked with no user", () => {
  const broken = structuredClone(meters);
  broken.groups.meter.timeline[0].do = "count.sett:3";
  const [fault, ...rest] = kiln("validate", save("doc.json", broken)).diagnostics;
  assert.deepEqual([fault.code, fault.path, rest], ["unknown-action", "/groups/meter/timeline/0/do", []]);
});

test("the schema and validate agree on wires, actions, lone items and sections", () => {
  const schemaOf = (kind) => new Ajv({ strictTypes: true }).compile(succeeds("schema", "--kind", kind).schema);
  assert.ok(schemaOf("logic")(meters));

  const accepts = schemaOf("map");
  const rules = [
    [true, { at: "1s", do: "n.reset" }], [true, { on: "!game.hazards", do: ["n.add:2", { do: "n.set", value: -1 }] }],
    [true, { when: "game.phase == over", do: { do: "n.reset" } }], [true, { when: true, do: "n.reset" }],
    [true, { at: "1s", gore: "low", do: "n.reset" }], [true, { at: "1s", gore: ["low", "medium"], do: "n.reset" }],
    [false, { at: "1s" }], [false, { at: "1s", do: [] }], [false, { at: "1s", do: "reset" }],
    [false, { at: "1s", do: { value: 1 } }], [false, { at: "1s", do: { do: "n.set", value: [] } }],
    [false, { on: 1, do: "n.reset" }], [false, { on: "a.b && c.d", do: "n.reset" }],
    [false, { at: "1s", gore: "none", do: "n.reset" }], [false, { id: "x", at: "1s", do: "n.reset" }],
    [false, "n.reset"],
  ];
  for (const [valid, rule] of rules) {
    const document = { ...map(block("logic.counter", "n", {})), timeline: [rule] };
    assert.equal(accepts(document), valid, JSON.stringify(rule));
    assert.equal(kiln("validate", save("doc.json", document)).ok, valid, JSON.stringify(rule));
  }
});

test("docs list a block's signals and actions, and each can be wired", () => {
  const { signals, actions } = succeeds("docs", "logic.counter");
  assert.deepEqual(signals.map(({ name, type }) => [name, type]), [["value", "count"]]);
  assert.ok(actions.some(({ value }) => value) && actions.some(({ value }) => !value));
  const timeline = actions.map(({ name, value }) => ({ on: "n.value > 0", do: `n.${name}${value ? ":1" : ""}` }));
  succeeds("validate", save("doc.json", { ...map(block("logic.counter", "n", {})), timeline }));
  assert.equal(succeeds("docs", "logic.rule").section, "timeline");
});

// Formulas and the switches that content runs under, through the commands.
import assert from "node:assert/strict";
import test from "node:test";
import Ajv from "ajv/dist/2020.js";
import { at, block, kiln, map, read, save, succeeds } from "./kiln.mjs";

const zoomed = (zoom) => map(block("shape", "spot", { kind: "circle", at: at(0, 4), radius: "1m", zoom }));
const formula = (expr) => zoomed({ expr, else: "50%" });

function picture(document, ...words) {
  succeeds("preview", save("doc.json", document), "--size", "320x180", "--bots", "0", "-o", "still.png", ...words);
  return read("still.png").toString("base64");
}

test("a formula draws as its value, and with --formulas off as its fallback", () => {
  const growing = formula("1 + time / 2s");
  assert.notEqual(picture(zoomed("200%")), picture(zoomed("50%")));
  assert.equal(picture(growing, "--at", "2s"), picture(zoomed("200%")));
  assert.equal(picture(growing, "--formulas", "off"), picture(zoomed("50%")));
});

test("each switch that is a signal reaches the content", () => {
  // A state is its place in the list that `kiln docs game` gives, and these give 200%.
  const doubled = picture(zoomed("200%"));
  for (const [expr, ...words] of [
    ["2 - hazards", "--hazards", "off"], ["pace", "--pace", "chaos"], ["gore", "--gore", "extreme"],
    ["platform", "--platform", "web"],
  ]) {
    assert.equal(picture(formula(expr), ...words), doubled, expr);
    assert.notEqual(picture(formula(expr)), doubled, expr);
  }
});

test("every command that runs content reports its switches, and refuses bad ones", () => {
  save("doc.json", map());
  const commands = [["play", "--rounds", "1"], ["export", "geometry"], ["preview", "--size", "64x36", "-o", "a.png"]];
  for (const words of commands) {
    const { formulas, hazards, pace, mirror } = succeeds(...words, "doc.json", "--formulas", "off", "--pace", "calm");
    assert.deepEqual([formulas, hazards, pace, mirror], [false, true, "calm", false]);
    for (const bad of [["--formulas", "no"], ["--hazards", "0"], ["--pace", "fast"], ["--season", "mid winter"]]) {
      assert.equal(kiln(...words, "doc.json", ...bad).status, 3, bad.join(" "));
    }
  }
});

test("a fault in a formula has its position, and its line and column are that character's", () => {
  for (const [expr, code, position] of [
    ["1 + (2 *", "bad-formula", 9], ["1 + alve", "unknown-signal", 5], ["time + 1", "wrong-unit", 6],
  ]) {
    const [fault, ...rest] = kiln("validate", save("doc.json", formula(expr))).diagnostics;
    assert.deepEqual([fault.code, fault.path, fault.position, rest], [code, "/blocks/3/p/zoom/expr", position, []]);
    const line = read("doc.json").toString().split("\n")[fault.line - 1];
    assert.equal(fault.column, line.indexOf(expr) + position);
  }
});

test("the schema takes each source of a value, and needs a formula's fallback", () => {
  const accepts = new Ajv({ strictTypes: true }).compile(succeeds("schema", "--kind", "map").schema);
  for (const zoom of ["50%", 2, "game.alive", { curve: "swell" }, { expr: "alive", else: 1 }]) {
    assert.ok(accepts(zoomed(zoom)), JSON.stringify(zoom));
  }
  for (const zoom of ["2m", "alive * 2", { expr: "alive" }, { expr: "alive", else: "game.alive" }, { curve: 1 }]) {
    assert.equal(accepts(zoomed(zoom)), false, JSON.stringify(zoom));
    assert.equal(kiln("validate", save("doc.json", zoomed(zoom))).status, 1);
  }
});

test("docs say where a formula may go, and what it may read", () => {
  const permissions = Object.fromEntries(succeeds("docs", "shape").params.map((row) => [row.name, row.formula]));
  assert.deepEqual([permissions.zoom, permissions.layer], ["look", "none"]);

  const { signals, inputs } = succeeds("docs", "game");
  assert.equal(signals.find(({ name }) => name === "game.gore").class, "look");
  const plain = inputs.map(({ name }) => name).filter((name) => /^[a-z]+$/.test(name));
  assert.ok(plain.length > 0 && signals.some(({ name }) => name === "game.alive"));
  for (const name of [...plain, ...signals.map((signal) => signal.name)]) {
    succeeds("validate", save("doc.json", formula(`${name} / ${name}`)));
  }
});

test("compile counts every limit that docs lists", () => {
  const [{ cost }] = succeeds("compile", save("doc.json", formula("alive"))).documents;
  assert.deepEqual(Object.keys(cost), succeeds("docs", "game").limits.map(({ name }) => name));
  assert.deepEqual([cost.formulas, cost.simTerms], [1, 0]);
});

test("a written page shows a picture of each playable example", () => {
  const { files } = succeeds("docs", "map.look", "-o", "pages");
  const page = read("pages/map.look.md").toString();
  const linked = [...page.matchAll(/!\[\]\((.+)\)/g)].map(([, name]) => `pages/${name}`);
  assert.ok(linked.length > 0);
  assert.deepEqual(files, [...linked, "pages/map.look.md"]);
  assert.deepEqual([16, 20].map((offset) => read(linked[0]).readUInt32BE(offset)), [480, 270]);
  assert.deepEqual(succeeds("docs", "map.look", "-o", "bare", "--no-pictures").files, ["bare/map.look.md"]);
});

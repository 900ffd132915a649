import assert from "node:assert/strict";
import test from "node:test";
import { at, block, kiln, map, read, run, save, succeeds } from "./kiln.mjs";

const validate = (content) => kiln("validate", save("doc.json", content));
const solid = (p) => map(block("map.solid", "it", { at: at(0, 0), size: at(1, 1), ...p }));
const shape = (p) => map(block("shape", "it", { kind: "circle", radius: "1m", ...p }));
const rig = (id, ...uses) => block("rig", id, { parts: uses.map((name) => ({ kind: "rig", rig: name })) });
const dot = block("rig", "dot", { parts: [{ kind: "circle", radius: "1m" }] });

function only(content) {
  const { status, ok, diagnostics } = validate(content);
  assert.equal(diagnostics.length, 1, JSON.stringify(diagnostics));
  assert.deepEqual([status, ok], [1, false]);
  assert.ok(diagnostics[0].hint && diagnostics[0].line > 0 && diagnostics[0].column > 0);
  return diagnostics[0];
}

test("a diagnostic has the place, the value, the range and a patch", () => {
  const text = `{"doc": "map", "id": "a", "name": "é", "blocks": [{"b": "map.frame", "id": "f"},
 {"b": "map.spawns", "id": "é", "p": {"every": "700s", "points": [["0m", "0m"], ["1m", "0m"]]}}]}`;
  const [name, range] = validate(text).diagnostics;
  assert.deepEqual([name.code, name.line, name.column], ["bad-name", 2, 28]);
  assert.deepEqual(range, {
    severity: "error", code: "out-of-range", file: "doc.json", line: 2, column: 48,
    path: "/blocks/1/p/every", found: "700s", allowed: "0s to 600s", message: "every must be 0s to 600s",
    hint: "Lower it to 600s at most.", fix: [{ op: "replace", path: "/blocks/1/p/every", value: "600s" }],
  });
});

const P = "/blocks/3/p";
const mistakes = [
  ["a misspelt block", map(block("map.soild", "it", { at: at(0, 0), size: at(1, 1) })),
    "unknown-block", "/blocks/3/b", "map.solid"],
  ["a misspelt key", map(block("map.solid", "it", { at: at(0, 0), szie: at(1, 1) })),
    "unknown-key", `${P}/szie`, `${P}/size`],
  ["a key in the wrong case", solid({ oneway: true }), "unknown-key", `${P}/oneway`, `${P}/oneWay`],
  ["a misspelt value", solid({ material: "Stone" }), "unknown-value", `${P}/material`, "stone"],
  ["a misspelt id", map(rig("it", "dott"), dot), "unknown-reference", `${P}/parts/0/rig`, "dot"],
  ["a built-in with no prefix", map(block("map.art", "it", { theme: "glacier" })),
    "unknown-reference", `${P}/theme`, "builtin:theme/glacier"],
  ["an id with another number", map(rig("it", "dot2"), { ...dot, id: "dot1" }),
    "unknown-reference", `${P}/parts/0/rig`],
  ["a reference to the wrong sort", solid({ look: "ground" }), "wrong-reference", `${P}/look`],
  ["a bare number", solid({ size: ["1m", 2] }), "missing-unit", `${P}/size/1`],
  ["a wrong unit", solid({ conveyor: "2m" }), "wrong-unit", `${P}/conveyor`],
  ["a decimal comma", solid({ size: ["1,5m", "1m"] }), "bad-literal", `${P}/size/0`, "1.5m"],
  ["a comma that may group thousands", solid({ size: ["1,500m", "1m"] }), "bad-literal", `${P}/size/0`],
  ["a space between digits", solid({ size: ["1 5m", "1m"] }), "bad-literal", `${P}/size/0`],
  ["a unit in capitals", solid({ size: ["2M", "1m"] }), "bad-literal", `${P}/size/0`, "2m"],
  ["a typographic minus", solid({ at: ["−2m", "1m"] }), "bad-literal", `${P}/at/0`, "-2m"],
  ["a percentage with no sign", shape({ alpha: 50 }), "out-of-range", `${P}/alpha`],
  ["an angle that may wrap", solid({ angle: "400deg" }), "out-of-range", `${P}/angle`],
  ["a colour with no hash", shape({ fill: "ff8800" }), "unknown-slot", `${P}/fill`, "#ff8800"],
  ["a key of another kind", solid({ steps: 3 }), "unknown-key", `${P}/steps`],
  ["a missing key", map(block("map.solid", "it", { at: at(0, 0) })), "missing-key", P],
  ["a quoted switch", solid({ ice: "true" }), "wrong-type", `${P}/ice`],
  ["a parameter outside p", map({ b: "map.prop", id: "it", at: at(0, 0) }), "unknown-key", "/blocks/3/at"],
  ["a misspelt envelope key", { doc: "rig", id: "a", blcoks: [] }, "unknown-key", "/blcoks", "/blocks"],
  ["damage that is lethal anyway", map(block("map.crusher", "it", { at: at(0, 3), damage: 10 })), "no-effect",
    "/blocks/3/p/damage"],
  ["a delay beside a trigger", map(block("map.spikes", "it", { at: at(0, 0), trigger: "game.kill", delay: "1s" })),
    "no-effect", "/blocks/3/p/delay"],
  ["more waits than points", map(block("map.mover", "it", { points: [at(0, 1), at(5, 1)], dwell: ["1s", "1s", "1s"] })),
    "no-effect", "/blocks/3/p/dwell"],
  ["a second frame", map(block("map.frame", "it", {})), "too-many", "/blocks/3/b"],
  ["a repeated id", { ...map(), blocks: [...map().blocks, { ...dot, id: "ground" }] }, "duplicate-id", "/blocks/3/id"],
  ["no spawns", { ...map(), blocks: map().blocks.slice(0, 2) }, "missing-block", "/blocks"],
  ["a loop of rigs", map(rig("a", "b"), rig("b", "a")), "reference-loop", "/blocks/4/p/parts/0/rig"],
  ["a bow tie", map(block("map.solid", "it", { kind: "polygon", points: [at(0, 0), at(2, 2), at(2, 0), at(0, 2)] })),
    "bad-polygon", `${P}/points/0`],
  ["a solid past the edge of the world", solid({ at: at(999, 0), size: at(4, 1) }), "too-far", "/blocks/3"],
  ["a spawn outside the arena", map(block("map.spawns", "spawns", { points: [at(0, 0), at(90, 0)] })),
    "outside-arena", "/blocks/2/p/points/1"],
  ["a bad frame, which must not condemn the spawns", map(block("map.frame", "frame", { size: ["100", "13m"] }),
    block("map.spawns", "spawns", { points: [at(0, 0), at(40, 0)] })), "missing-unit", "/blocks/0/p/size/0"],
  ["a time that rounds to nothing", map(block("map.spawns", "spawns", { points: [at(0, 0), at(1, 0)], every: "5ms" })),
    "too-fine", "/blocks/2/p/every"],
  ["a later engine", { ...map(), engine: 2 }, "too-new", "/engine"],
];

for (const [what, document, code, path, repair] of mistakes) {
  test(`${what} is one error${repair ? ", which --fix mends" : ", with no guess at a fix"}`, () => {
    const found = only(document);
    assert.deepEqual([found.code, found.path], [code, path]);
    assert.equal(found.fix?.[0].value ?? found.fix?.[0].path, repair);
    assert.equal(kiln("validate", "--fix", "doc.json").status, repair ? 0 : 1);
  });
}

const slips = [
  ["a comment", '{\n  "doc": "map" // A map.\n}', "comment", 2, 16],
  ["a trailing comma", '{\n  "blocks": [1,\n  ]\n}', "trailing-comma", 2, 15],
  ["a duplicate key", '{\n  "id": "a",\n  "id": "b"\n}', "duplicate-key", 3, 3],
  ["curly quotes", '{\n  "doc": “map”\n}', "wrong-quotes", 2, 10],
  ["a decimal comma", '{\n  "rev": 1,5\n}', "decimal-comma", 2, 11],
  ["True", '{\n  "a": True\n}', "wrong-case", 2, 8],
  ["a code fence", "```json\n{}\n```", "syntax", 1, 1],
  ["a null character", '{"a": "\\u0000"}', "bad-text", 1, 14],
  ["UTF-16", Buffer.from("\ufeff{}", "utf16le"), "encoding", 1, 1],
  ["Latin-1", Buffer.from('{"name": "caf\xe9"}', "latin1"), "encoding", 1, 14],
  ["65 levels", `${"[".repeat(65)}${"]".repeat(65)}`, "too-deep", 1, 65],
  ["100,000 levels", "[".repeat(100000), "too-deep", 1, 65],
];

for (const [what, text, code, line, column] of slips) {
  test(`JSON with ${what} gets its cause and its place`, () => {
    const found = only(text);
    assert.deepEqual([found.code, found.line, found.column], [code, line, column]);
  });
}

test("independent errors all come in one pass, in the order of the file", () => {
  const document = { ...map(block("map.solid", "a", { at: [1, "0m"], size: at(0, 1), materail: "wood" }),
    block("nothing", "b", {}), block("map.prop", "c", { at: at(0, 0), health: 0 })), rev: 0 };
  assert.deepEqual(validate(document).diagnostics.map((found) => found.path),
    [`${P}/at/0`, `${P}/size/0`, `${P}/materail`, "/blocks/4/b", "/blocks/5/p/health", "/rev"]);
});

test("--fix follows one repair with the next, and touches nothing else", () => {
  const text = (name, key, value) =>
    `{"doc":"map","id":"a",\r\n\t"blocks":[ {"b":"${name}","id":"f","p":{ "${key}" : ["${value}","9m"] }},\r\n` +
    '{"b":"map.spawns","id":"s","p":{"points":[["0m","0m"],["1m","0m"]]}}]}';
  assert.equal(succeeds("validate", "--fix", save("fix.json", text("frame", "Size", "2,5M"))).fixed, 4);
  assert.equal(read("fix.json").toString(), text("map.frame", "size", "4m"));
});

test("a broken neighbour does not make a good reference look wrong", () => {
  const tree = (id) => ({ doc: "rig", id, blocks: [dot] });
  const files = [save("m.json", solid({ look: "my.oak" })), save("a.json", tree("my.oar")), save("b.json", "{,}")];
  assert.deepEqual(kiln("validate", "--fix", ...files).diagnostics.map((found) => found.file), ["b.json"]);
  save("b.json", tree("my.oak"));
  assert.deepEqual(succeeds("compile", ...files).documents[2].uses, ["my.oak", "builtin:theme/meadow"]);
});

test("a warning alone is exit code 2", () => {
  const result = validate(map(block("map.spawns", "spawns", { ...map().blocks[2].p, every: "0s", drop: at(0, 1) })));
  assert.deepEqual([result.status, result.ok, result.diagnostics[0].severity], [2, true, "warning"]);
});

test("past 50 diagnostics the rest are counted", () => {
  const result = validate(map(...Array.from({ length: 120 }, (_, i) =>
    block("map.prop", `p${i}`, { at: [0, "0m"] }))));
  assert.deepEqual([result.diagnostics.length, result.omitted], [50, 120 + 88 - 50]);
});

test("limits hold exactly, and are named", () => {
  const dots = (count) => map(...Array.from({ length: count - 3 }, (_, i) => ({ ...dot, id: `d${i}` })));
  succeeds("compile", save("most.json", dots(8192)));
  assert.match(only(dots(8193)).message, /8,192 blocks/);
  assert.match(validate(" ".repeat(16 * 2 ** 20 + 1)).diagnostics[0].message, /16 MB/);
  assert.match(kiln("validate", "/dev/zero").diagnostics[0].message, /16 MB/);

  const tower = (levels, width) => map(dot, ...Array.from({ length: levels }, (_, i) =>
    rig(`r${i}`, ...Array(width).fill(i === 0 ? "dot" : `r${i - 1}`))));
  succeeds("validate", save("deep.json", tower(8, 1)));
  assert.match(only(tower(9, 1)).message, /8 levels/);
  assert.match(only(tower(8, 100)).message, /200,000 shapes/);
});

test("stdin is a document too", () => {
  assert.equal(run(["validate", "-"], { input: JSON.stringify(map()) }).status, 0);
  assert.equal(run(["validate", "-"], { input: "{" }).diagnostics[0].file, "-");
});

// kiln import svg: its options, its cosmetics, and files that are odd, damaged or prying.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, truncateSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { constants, deflateRawSync, gzipSync } from "node:zlib";
import { kiln, program, read, sample, save, scratch, soaking, succeeds } from "./kiln.mjs";

const svg = (shapes, page = 'viewBox="0 0 100 100"') =>
  `<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" ${page}>\n${shapes}\n</svg>`;
const slab = '<path d="M10 20H90V60H10Z" fill="#36c"/>';
const topHat = '<path d="M5 80H95V90H5ZM25 40H75V80H25Z" fill="#444"/>';
const bubbles = (count) => Array.from({ length: count }, (_, i) =>
  `<circle cx="${5 + (i % 10) * 10}" cy="${5 + Math.floor(i / 10) * 10}" r="4" fill="hsl(${i * 47}, 90%, 50%)"/>`);

function attempt(content, ...options) {
  return kiln("import", "svg", save("art.svg", content), "-o", "art.json", "--force", ...options);
}

function bring(content, ...options) {
  const result = succeeds("import", "svg", save("art.svg", content), "-o", "art.json", "--force", ...options);
  const document = JSON.parse(read("art.json"));
  const paramsOf = (name) => document.blocks.find(({ b }) => b === name)?.p;
  return { ...result, document, paramsOf, parts: paramsOf("rig").parts };
}

function assertRefused(result, status, message) {
  assert.equal(result.status, status);
  assert.match(result.diagnostics[0].message, message);
  assert.ok(result.diagnostics[0].hint);
}

const near = (actual, expected, slack) => assert.ok(Math.abs(actual - expected) <= slack, `${actual}, not ${expected}`);
const corners = (part) => part.points.map((point) => point.map(parseFloat).join()).sort();
const namesLeftOut = (result) => Object.fromEntries(result.skipped.map(({ layer, count }) => [layer, count]));

test("a drawing becomes a rig 2m long about the origin, with y up", () => {
  const { document, parts, shapes } = bring(svg('<path d="M10 20H90L10 60Z" fill="#36c"/>'));
  assert.equal(document.doc, "rig");
  assert.deepEqual(corners(parts[0]), ["-1,-0.5", "-1,0.5", "1,0.5"]);
  assert.equal(parts[0].fill, "#3366cc");
  assert.deepEqual(shapes, { before: 1, after: 1, budget: null });
  assertRefused(kiln("import", "svg", "art.svg", "-o", "art.json"), 3, /exists/);
});

test("it is mirrored, then turned, then sized and moved", () => {
  const { parts } = bring(svg('<path d="M10 20H90L10 60Z"/>'), "--mirror", "--angle", "90deg", "--size", "4m",
    "--move", "10m,20m");
  assert.deepEqual(corners(parts[0]), ["11,22", "9,18", "9,22"]);
});

test("the same drawing gives the same rig, however it was saved", () => {
  const plain = svg(`<title>Café</title>${slab}`);
  const wanted = bring(plain).parts;
  const declared = (encoding) => `<?xml version="1.0" encoding="${encoding}"?>\n${plain}`;
  for (const content of [
    `\ufeff${plain.replaceAll("\n", "\r\n")}`,
    Buffer.from(`\ufeff${declared("UTF-16")}`, "utf16le"),
    Buffer.from(declared("windows-1252"), "latin1"),
    gzipSync(plain),
    svg(slab, 'width="75pt" height="75pt"'),
    svg(slab, 'width="2em" height="2em" viewBox="0 0 100 100"'),
    svg(slab, ""),
    `<svg>${slab}</svg>`,
    `<!DOCTYPE svg [<!ENTITY blue "#36c">]>${svg(slab.replace("#36c", "&blue;"))}`,
  ]) {
    assert.deepEqual(bring(content).parts, wanted, content.toString().slice(0, 120));
  }
});

test("--colour paints currentColor, and --background drops a full page", () => {
  const icon = svg(`<rect width="100" height="100"/>${slab.replace("#36c", "currentColor")}`);
  const fills = (...options) => bring(icon, "--colour", "#ffc83d", ...options).parts.map(({ fill }) => fill);
  assert.deepEqual(fills(), ["#000000", "#ffc83d"]);
  assert.deepEqual(fills("--background", "drop"), ["#ffc83d"]);
  assert.deepEqual(fills("--slot", "face", "--outline", "0m"), ["#ffc83d"]);
  assertRefused(attempt(svg(slab), "--colour", "#ffc83d"), 1, /currentColor/);
});

test("a hat is as wide as the head, sits a little into it, has a dark edge, and is knocked off in films", () => {
  const { document, paramsOf, parts, bounds: [[left, bottom], [right]] } = bring(svg(topHat), "--slot", "hat");
  const [head, edge] = [240, 24];
  assert.equal(document.doc, "cosmetic");
  assert.deepEqual([paramsOf("cos.item").slot, paramsOf("cos.art").on, paramsOf("cos.filmrule").mode],
    ["hat", "crown", "knock-off"]);
  assert.deepEqual(parts.map(({ fill }) => fill), ["#1b1730", "#444444"]);
  near(left, -right, 1);
  near(((right - left - 2 * edge) * 50) / 90, 2 * head, 50);
  near(bottom + edge, -head / 2, 5);
  succeeds("validate", "art.json");
});

test("art shrinks to its slot's reach, and a size that is too large says by how much", () => {
  const chimney = svg('<path d="M40 0H60V100H40Z"/>');
  near(bring(chimney, "--slot", "hat").bounds[1][1], 480, 20);
  assertRefused(attempt(chimney, "--slot", "hat", "--size", "1m"), 1, /reaches 90\dmm above .* limit is 500mm/);
});

test("a sword that is drawn aslant, either way up, is held by its hilt and points right", () => {
  for (const turn of [-45, 135]) {
    const sword = svg(`<g transform="rotate(${turn} 50 50)"><path d="M0 47H90L99 50 90 53H0Z" fill="#ccc"/>
      <path d="M16 36H20V64H16Z" fill="gold"/></g>`);
    const { parts, paramsOf, bounds: [, [tip]] } = bring(sword, "--slot", "weapon", "--weapon", "sword");
    assert.equal(paramsOf("cos.item").weapons, "builtin:weapon/sword");
    assert.equal(paramsOf("cos.art").replace, true);
    near(tip, 1080, 30);
    parts.at(-1).points.forEach(([x]) => near(parseFloat(x), 0.07, 0.05));
  }
});

test("every slot with a usual place takes art that is over its budget", () => {
  const places = [["body", 20, "--on", "hands"], ["hat", 64], ["face", 24], ["hair", 32], ["body", 40],
    ["outfit", 64], ["back", 48], ["plate", 48], ["emote", 48, "--on", "front-hand"]];
  const dotted = svg(`<rect width="99" height="70" fill="#888"/>${bubbles(70).join("").replaceAll('r="4"', 'r="1"')}`);
  for (const [slot, budget, ...options] of sample(places, 4)) {
    const { shapes } = bring(dotted, "--slot", slot, ...options);
    assert.equal(shapes.budget, budget);
    assert.ok(shapes.before > 70 && shapes.after <= budget);
  }
});

test("art that suffers for its budget says by how much it is over, and what to do", () => {
  const result = attempt(svg(bubbles(20).join("")), "--budget", "12");
  assertRefused(result, 2, /20 shapes, which is 8 over the budget of 12/);
  assert.deepEqual(result.shapes, { before: 20, after: 12, budget: 12 });
});

test("options that cannot go together are refused", () => {
  for (const [options, message] of sample([
    [["--slot", "hat", "--budget", "70"], /6 over the 64/], [["--slot", "weapon"], /needs --weapon/],
    [["--weapon", "sword"], /need --slot/], [["--slot", "aura"], /no usual place/], [["--move", "1m"], /two lengths/],
  ], 2)) {
    assertRefused(attempt(svg(slab), ...options), 3, message);
  }
  assertRefused(attempt(svg(slab), "--slot", "hat", "--on", "feet"), 1, /hat slot cannot use the feet/);
});

test("what cannot be kept is named, and the rest is drawn without it", () => {
  const result = bring(svg(`<filter id="f"><feGaussianBlur stdDeviation="3"/></filter>
    <mask id="m"><rect width="30" height="30" fill="#fff"/></mask><script>1</script>
    <marker id="k"><path d="M0 0 1 1 0 1" marker-mid="url(#k)"/></marker>
    <pattern id="p" width="1" height="1"><rect width="5" height="5"/></pattern>
    <rect width="9" height="9" fill="url(#p)"/>
    <image href="data:image/png;base64,AAAA"/><text y="90">Hello</text><text y="80">Again</text>
    <g filter="url(#f)" mask="url(#m)" style="mix-blend-mode:multiply !important"><set attributeName="x"/>
    <g style="filter:blur(2px) !important">${slab}</g></g>`));
  assert.deepEqual(namesLeftOut(result),
    { filter: 2, mask: 1, pattern: 1, image: 1, text: 2, animation: 1, script: 1, "mix-blend-mode": 1,
      "marker within a marker": 1 });
  assert.deepEqual(result.parts, bring(svg(slab)).parts);
});

test("nothing in a drawing reads another file or the network", async (context) => {
  let connections = 0;
  const listener = createServer((socket) => {
    connections++;
    socket.destroy();
  }).listen(0, "127.0.0.1");
  context.after(() => listener.close());
  await once(listener, "listening");

  // Any of these would add a red shape, or turn the blue one red.
  save("red.css", "path { fill: red !important }");
  save("red.xml", '<circle xmlns="http://www.w3.org/2000/svg" r="99" fill="red"/>');
  save("red.dtd", '<!ATTLIST path style CDATA "fill:red">');
  save("red.svg", svg(`<circle id="a" r="99" fill="red"/>
    <linearGradient id="g"><stop stop-color="red"/></linearGradient>`));
  const wanted = bring(svg(slab)).parts;
  for (const place of ["", `file://${scratch}/`, `http://127.0.0.1:${listener.address().port}/`]) {
    save("prying.svg", `<?xml-stylesheet type="text/css" href="${place}red.css"?>
      <!DOCTYPE svg SYSTEM "${place}red.dtd" [<!ENTITY more SYSTEM "${place}red.xml">]>
      ${svg(`<style>@import "${place}red.css"; @import url(${place}red.css);</style>${slab}&more;
        <include xmlns="http://www.w3.org/2001/XInclude" href="${place}red.xml"/>
        <use href="${place}red.svg#a"/><use xlink:href="${place}red.svg#a"/><image href="${place}red.svg"/>
        <circle r="99" fill="url(${place}red.svg#g) none"/>`)}`);
    const { stdout } = await promisify(execFile)(program,
      ["import", "svg", "prying.svg", "-o", "prying.json", "--force"], { cwd: scratch });
    assert.deepEqual(namesLeftOut(JSON.parse(stdout)), { image: 1, "link to another file": 8 });
    assert.deepEqual(JSON.parse(read("prying.json")).blocks[0].p.parts, wanted);
  }
  assert.equal(connections, 0);
});

test("files that are damaged, empty or made to exhaust it are refused, and nothing is written", () => {
  const levels = (count, level) => Array.from({ length: count }, (_, i) => level(i + 1)).join("");
  const uses = (count, times) => svg(`<path id="g0" d="M0 0H9V9Z"/>
    ${levels(count, (i) => `<g id="g${i}">${`<use href="#g${i - 1}"/>`.repeat(times)}</g>`)}`);
  const laughs = levels(9, (i) => `<!ENTITY e${i} "${`&e${i - 1};`.repeat(10)}">`);
  for (const [content, message] of [
    ["", /is empty/], [svg(slab).slice(0, -9), /not well-formed/], ["<html/>", /not an SVG/],
    [gzipSync(svg(slab)).subarray(0, 40), /cut short/], [svg("<text>Hi</text>"), /draws nothing/],
    [svg(`${"<g>".repeat(9999)}${"</g>".repeat(9999)}`), /nested over 100 deep/],
    [uses(12, 10), /over 20000 elements/], [uses(60, 1), /over 100 deep/],
    [svg('<g id="a"><use href="#a"/></g>'), /that it is part of/],
    [`<!DOCTYPE svg [<!ENTITY e0 "${"ha".repeat(500)}">${laughs}]>${svg("<title>&e9;</title>")}`, /entities expand/],
    [svg('<path d="M0 0H99" stroke="red" stroke-dasharray=".01"/>'), /4000 dashes/],
  ]) {
    assertRefused(kiln("import", "svg", save("bad.svg", content), "-o", "bad.json"), 1, message);
  }
  assert.ok(!existsSync(join(scratch, "bad.json")));
});

test("a file may hold 64 MB, and unpack to 256 MB", { skip: !soaking && "only in a soak" }, () => {
  save("vast.svg", "");
  truncateSync(join(scratch, "vast.svg"), 65 * 2 ** 20);
  assertRefused(kiln("import", "svg", "vast.svg", "-o", "bad.json"), 1, /64 MB/);

  // Each flushed block stands alone, so one serves for all.
  const megabyte = deflateRawSync(Buffer.alloc(2 ** 20, " "), { finishFlush: constants.Z_FULL_FLUSH });
  assertRefused(attempt(Buffer.concat([gzipSync("").subarray(0, 10), ...Array(257).fill(megabyte)])), 1, /256 MB/);
});

test("a rig that is edited by hand is told of a gradient that does nothing, and of too many points", () => {
  const ring = (count) => Array.from({ length: count }, (_, i) => [`${i}mm`, `${i % 2}m`]);
  const parts = [
    { kind: "circle", radius: "1m", gradient: { to: ["1m", "0m"] } },
    { kind: "circle", radius: "1m", shade: "#000000", gradient: { to: ["0m", "0m"] } },
    { kind: "polygon", points: ring(1000), holes: [{ points: ring(25) }] },
  ];
  const blocks = [{ b: "rig", id: "main", p: { parts } }];
  const { diagnostics } = kiln("validate", save("edited.json", { doc: "rig", id: "test.rig", blocks }));
  assert.deepEqual(diagnostics.map(({ message }) => message),
    ["a gradient needs a shade", "a gradient needs a length", "a polygon and its holes have over 1024 points"]);
});

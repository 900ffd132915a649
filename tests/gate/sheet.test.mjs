// The check sheet, read as text.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import test from "node:test";
import { at, block, kiln, map, read, save, scratch, succeeds } from "../e2e/kiln.mjs";
import { findings } from "./gate.mjs";

const duel = (...blocks) => map(block("map.frame", "frame", { players: { min: 2, max: 2 } }),
  block("map.theme", "bare", {}), block("map.art", "art", { theme: "bare", scatter: "0%" }), ...blocks);

function sheet(only, ...words) {
  const result = kiln("gate", ...words, "--fast", "--no-cache", "--only", only, "--sheet", "sheet.html");
  const page = read("sheet.html").toString();
  const pictures = [...page.matchAll(/src="data:image\/jpeg;base64,([^"]*)"/g)]
    .map(([, data]) => Buffer.from(data, "base64"));
  const markup = page.replace(/<style>.*<\/style>/s, "").replace(/base64,[^"]*/g, "");
  const text = markup.replace(/<[^>]*>/g, " ").replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code))
    .replace(/\s+/g, " ");
  return { result, page, pictures, markup, text };
}

test("a map's sheet stands alone, and has the verdict, the hash, its figures and what changed", () => {
  const name = "<script>\"a\" & 'b'</script>";
  const ledge = (width) => block("map.solid", "ledge", { kind: "ledge", top: at(0, 2.5), width });
  save("old.json", duel(ledge("4m")));
  save("new.json", { ...duel(ledge("6m")), name, rev: 2, content: ["blood"] });
  const { result, page, pictures, markup, text } = sheet("cost,rating,words", "new.json", "--against", "old.json");
  assert.deepEqual([result.status, result.files], [0, ["sheet.html"]]);

  assert.match(text, /Passed in part .* Approve only from a run of the whole gate/);
  assert.ok(text.replaceAll(" ", "").indexOf(result.hash) < 200 && text.replaceAll(" ", "").includes(result.hash));
  assert.ok(text.includes(name));
  assert.doesNotMatch(markup, /<script|<link|(src|href)="(?!data:|#)/);
  assert.doesNotMatch(page, /url\(|@import/);
  assert.ok(page.length < 400000);

  // Three stills, three of the change, the heat map, and four kinds of sight.
  assert.equal(pictures.length, 11);
  assert.ok(pictures.every((jpeg) => jpeg.readUInt16BE(0) === 0xffd8 && jpeg.readUInt16BE(jpeg.length - 2) === 0xffd9));
  assert.equal(new Set(pictures.slice(-4).map((jpeg) => jpeg.toString("hex"))).size, 4);

  assert.ok(text.includes('ledge.width: "4m" -> "6m"'));
  assert.ok(text.includes(`Rating flags blood Words all that a player can be shown ${name}`));
  assert.match(text, /low medium high shapes \d+ of 4000 \d+ of 10000 \d+ of 25000/);
  const { wins } = succeeds("play", "new.json", "--rounds", "48");
  const shown = [...text.matchAll(/spawn \d (\d+)%/g)].map(([, percent]) => Math.round(percent * 48 / 100));
  assert.deepEqual(shown, wins);
});

test("a refusal leads to its frame, marked, and as the sight that found it", () => {
  const file = resolve("tests/gate/faults/look/low-contrast.deuteranopia.json");
  const { result, markup, text } = sheet("look", file);
  const [found] = findings(result, "look");
  assert.deepEqual([result.status, found.block, found.sees], [1, "culprit", "deuteranopia"]);
  assert.match(found.command, / --sees deuteranopia$/);
  assert.match(text, /^ ?Refused/);
  assert.ok(text.includes(found.hint) && text.includes("as seen with deuteranopia"));
  const [, target] = markup.match(/href="#([^"]+)"/);
  assert.ok(markup.includes(`id="${target}"`));
  const [, left, bottom] = markup.match(/class="mark" style="left:([\d.]+)%;bottom:([\d.]+)%/);
  assert.ok(Math.abs(left - 100 * found.mark[0]) < 0.1 && Math.abs(bottom - 100 * found.mark[1]) < 0.1);
});

test("documents that do not compile get a sheet that says why", () => {
  const file = save("<b>.json", duel(block("map.solid", "<i>", {})));
  const { result, pictures, markup, text } = sheet("static", file, "--against", "old.json");
  assert.deepEqual([result.status, pictures.length], [1, 0]);
  assert.ok(text.includes("No pack could be made") && text.includes(result.diagnostics[0].message));
  assert.ok(text.includes("<b>.json") && !/<[bi]>/.test(markup));
});

test("each asset is credited, and what nobody has stated is shown as that", () => {
  const sounds = JSON.parse(readFileSync("tests/gate/faults/assets/missing-asset.json", "utf8"));
  sounds.blocks[0].p.provenance = { author: "Ann <Lee>", licence: "CC0-1.0", ai: "no" };
  assert.match(sheet("assets", save("sounds.json", sounds)).text, /Credits .* Ann <Lee> CC0-1\.0 unstated no /);
});

test("bad options are refused, and no sheet is written", () => {
  const file = save("arena.json", duel());
  assert.equal(kiln("gate", file, "--sheet", file).status, 3);
  assert.equal(kiln("gate", file, "--against", file).status, 3);
  assert.equal(kiln("gate", file, "--sheet", "a.html", "-o", "a.html").status, 3);
  const quickly = ["--only", "static", "--no-cache"];
  assert.equal(kiln("gate", file, ...quickly, "--sheet", "a.html", "--against", "gone.json").status, 1);
  assert.ok(!existsSync(join(scratch, "a.html")));
});

test("preview shows what someone colour-blind sees", () => {
  const stills = ["typical", "protanopia", "deuteranopia", "tritanopia"].map((sight) => {
    succeeds("preview", save("arena.json", duel()), "--size", "64x36", "--at", "0s", "--sees", sight, "-o", "seen.png");
    return read("seen.png").toString("hex");
  });
  assert.equal(new Set(stills).size, 4);
  assert.equal(kiln("preview", "arena.json", "--sees", "red", "-o", "seen.png").status, 3);
});

test("an old revision that cannot be read is refused before any stage runs", () => {
  const result = kiln("gate", save("new.json", duel()), "--sheet", "never.html", "--against", save("bad.json", "{"));
  assert.deepEqual([result.ok, result.stages], [false, undefined]);
});

// The proof documents are the same as Brawl's hand-written maps, and the smallest change is not.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { filesUnder, kiln, read, save, soaking, succeeds } from "../e2e/kiln.mjs";

const proof = (name) => JSON.parse(readFileSync(`content/proof/map/${name}.json`, "utf8"));
const against = (name) => ["--against", `builtin:map/${name}`];
const named = (document, id) => document.blocks.find((block) => block.id === id);

// The blocks that each must use, and what must happen for its proof to count.
const maps = {
  "backyard": {
    blocks: ["map.frame", "map.solid", "map.spawns", "map.art", "map.look", "map.elements"],
    always: ["a round is decided"],
    hazardous: [],
  },
  "belt-line": {
    blocks: ["map.solid", "map.belt", "map.hazard", "map.timeline", "map.event", "map.prop", "map.piece",
      "map.traverse"],
    always: ["belts.reversed == true", "belts.reversed == false", "shower.state == barrel"],
    hazardous: [],
    fought: ["plank.state == broken", "plank.state == whole"],
  },
  "wrecking-yard": {
    blocks: ["map.frame", "map.hazard", "map.piece", "map.event", "logic.machine"],
    always: ["pallet.state == falling"],
    hazardous: ["smash.state == lowering", "smash.state == first", "rebuild.state == fourth"],
    fought: ["west-stage.state == broken", "east-stage.state == whole"],
  },
};

// Where a changed document first differs from its built-in.
function differenceAfter(name, change, ...options) {
  const document = proof(name);
  change(document);
  const result = kiln("diff", save("changed.json", document), ...against(name), "--fast", ...options);
  assert.deepEqual(result.diagnostics.filter(({ severity }) => severity === "error"), []);
  assert.equal(result.identical, false);
  return result.difference;
}

const millimetres = (text) => Math.round(parseFloat(text) * 1000);
const ticks = (text) => Math.round(parseFloat(text) * (text.endsWith("t") ? 1 : 60));

for (const [name, { blocks, always, hazardous, fought = [] }] of Object.entries(maps)) {
  test(`${name} is identical to its built-in, and all that it can do was seen`, () => {
    assert.deepEqual(blocks.filter((wanted) => !proof(name).blocks.some(({ b }) => b === wanted)), []);
    const result = succeeds("diff", save("proof.json", proof(name)), ...against(name), ...soaking ? [] : ["--fast"]);
    assert.equal(result.identical, true, JSON.stringify(result.difference));
    assert.match(result.basis, /hand-written built-in, and not against another game/);
    assert.ok(result.compared.runs >= (soaking ? 2 * 3 * 3 : 2));
    assert.ok(Object.values(result.compared).every((count) => count > 0));
    for (const happening of [...always, ...hazardous, ...fought]) {
      assert.ok(result.seen[happening].hazardsOn > 0, happening);
    }
    assert.ok(hazardous.every((happening) => result.seen[happening].hazardsOff === 0));
    assert.ok(name === "backyard" || always.every((happening) => result.seen[happening].hazardsOff > 0));
  });

  test(`${name} is caught when a solid moves by 1mm`, () => {
    const places = ({ p }) => p.pieces?.map(({ at }) => at) ?? p.points ?? [p.at ?? p.top];
    const solids = proof(name).blocks.filter(({ b }) => ["map.solid", "map.belt", "map.piece"].includes(b));
    for (const { id } of soaking ? solids : [solids[0], solids.at(-1)]) {
      for (const [axis, by] of soaking ? [[0, 1], [0, -1], [1, 1], [1, -1]] : [[0, 1]]) {
        const difference = differenceAfter(name, (document) => {
          for (const place of places(named(document, id))) {
            place[axis] = `${millimetres(place[axis]) + by}mm`;
          }
        });
        assert.deepEqual([difference.tick, difference.aspect, difference.block], [0, "scene", id]);
        assert.match(difference.what, axis ? /\.y$/ : /\.x$/);
        assert.equal(Math.round((difference.document - difference.builtin) * 1000), by);
      }
    }
  });
}

for (const name of ["belt-line", "wrecking-yard"]) {
  // A cue acts in its own tick, so its event begins in the next: there, or a tick sooner if it is early.
  test(`${name} is caught when a cue moves by one tick`, () => {
    const { cues } = named(proof(name), "schedule").p;
    for (const [index, cue] of (soaking ? cues : cues.slice(0, 1)).entries()) {
      for (const by of soaking ? [1, -1] : [name === "belt-line" ? 1 : -1]) {
        const difference = differenceAfter(name, (document) => {
          named(document, "schedule").p.cues[index].at = `${ticks(cue.at) + by}t`;
        });
        assert.equal(difference.block, cue.do.split(".")[0]);
        assert.ok(index > 0 || difference.tick === ticks(cue.at) + 1 + Math.min(by, 0), `${difference.tick}`);
      }
    }
  });

  test(`${name} is caught when any other time grows by one tick`, { skip: !soaking }, () => {
    const holders = ({ p }) => [p, ...[p.phases ?? []].flat(), ...p.states ?? []];
    for (const block of proof(name).blocks) {
      for (const [index, holder] of holders(block).entries()) {
        for (const key of ["warning", "length", "after", "back", "lasts", "period", "every", "loop"]) {
          if (/[st]$/.test(holder[key] ?? "")) {
            differenceAfter(name, (document) => {
              holders(named(document, block.id))[index][key] = `${ticks(holder[key]) + 1}t`;
            });
          }
        }
      }
    }
  });
}

test("a changed colour is caught in the drawing, and pictured", () => {
  const difference = differenceAfter("backyard", (document) => {
    named(document, "west-wall").p.material = "stone";
  }, "-o", "changed.png");
  assert.deepEqual([difference.tick, difference.aspect, difference.block], [0, "drawing", "west-wall"]);
  assert.equal(read("changed.png").subarray(1, 4).toString(), "PNG");
  assert.equal(differenceAfter("backyard", (document) => {
    named(document, "look").p.dim = "6.5%";
  }).aspect, "drawing");
});

test("an ornament that is moved, mirrored, added or left out is caught", () => {
  for (const change of [
    (decor) => Object.assign(decor[0], { at: ["-7.801m", "0m"] }),
    (decor) => Object.assign(decor[0], { mirror: true }),
    (decor) => decor.push(decor[0]),
    (decor) => decor.pop(),
  ]) {
    assert.equal(differenceAfter("backyard", (document) => change(named(document, "art").p.decor)).aspect, "drawing");
  }
});

test("a change for one tier alone is caught on that tier", () => {
  const difference = differenceAfter("backyard", (document) => {
    document.variants = { tier: { low: { look: { dim: "10%" } } } };
  });
  assert.deepEqual([difference.aspect, difference.run.tier], ["drawing", "low"]);
});

test("a changed sound or volume is caught", () => {
  for (const change of [{ clip: "builtin:sound/insects" }, { volume: "50.1%" }]) {
    const difference = differenceAfter("backyard", (document) => Object.assign(named(document, "ambience").p, change));
    assert.deepEqual([difference.tick, difference.aspect, difference.block], [1, "sound", "ambience"]);
  }
});

test("another random stream, one draw fewer and another range are each caught", () => {
  const reseeded = differenceAfter("backyard", (document) => {
    named(document, "supplies").id = "drops";
  });
  assert.deepEqual([reseeded.tick, reseeded.aspect, reseeded.block], [0, "random", "drops"]);

  // The first drop, after a second, picks an item, a source and an x. At a spawn point it has no x.
  const fewer = differenceAfter("backyard", (document) => delete named(document, "supplies").p.drop);
  assert.deepEqual([fewer.tick, fewer.aspect, fewer.document, fewer.builtin],
    [60, "random", "drawn from 2 times", "drawn from 3 times"]);

  const ranged = differenceAfter("wrecking-yard", (document) => {
    Object.assign(named(document, "pallet").p.payload[0], { max: 1000 });
  });
  assert.deepEqual([ranged.what, ranged.block], ["pallet.bay", "pallet"]);
});

test("a changed blow is caught as an effect", { skip: !soaking }, () => {
  const difference = differenceAfter("wrecking-yard", (document) => {
    named(document, "west-ball").p.damage += 1;
  });
  assert.deepEqual([difference.block, difference.document, difference.builtin], ["west-ball", "26", "25"]);
});

test("the built-ins name no block of a kit, and authors are not offered theirs", () => {
  const offered = succeeds("docs").blocks.map(({ id }) => id);
  const sources = filesUnder("games/brawl/core/maps", /\.[ch]$/);
  assert.ok(sources.length > 3 && offered.length > 30);
  for (const file of sources) {
    const text = readFileSync(file, "utf8");
    assert.doesNotMatch(text, /kiln_(map|logic|common|profile)_|Params\b|kiln_document_single|"kits\//, file);
    assert.deepEqual(offered.filter((id) => text.includes(`"${id}"`)), [], file);
  }
  assert.deepEqual(offered.filter((id) => id.startsWith("brawl.")), []);
  const borrowed = { ...proof("backyard"), blocks: [{ b: "brawl.backyard", id: "all" }] };
  assert.equal(kiln("validate", save("borrowed.json", borrowed)).diagnostics[0].code, "unknown-block");
});

test("a built-in is an operand like any other, and its replay plays back", () => {
  const builtin = "builtin:map/belt-line";
  const { id } = succeeds("preview", builtin, "--size", "160x90", "--at", "1t", "-o", "belt.png");
  assert.equal(id, "builtin.map.belt-line");
  const { states } = succeeds("probe", builtin, "--until", "4s", "--watch", "brawl.belt-line.reversal_state");
  assert.deepEqual(states["brawl.belt-line.reversal_state"], [[0, "rest"], [3 * 60 + 2, "warning"]]);
  succeeds("play", builtin, "--bots", "2", "--rounds", "1", "--record", "belt.sbr");
  succeeds("replay", "belt.sbr");
  assert.match(kiln("play", "builtin:map/beltline").diagnostics[0].hint, /builtin:map\/belt-line/);
});

test("new --from gives the proof under another id, free to be changed", () => {
  assert.deepEqual(succeeds("new", "map", "--list").builtins, Object.keys(maps).map((name) => `builtin:map/${name}`));
  succeeds("new", "map", "my.yard", "--from", "builtin:map/backyard", "-o", "mine.json");
  const mine = JSON.parse(read("mine.json"));
  assert.deepEqual([mine.id, mine.proves, mine.blocks], ["my.yard", undefined, proof("backyard").blocks]);
  assert.ok(!soaking || succeeds("diff", "mine.json", ...against("backyard"), "--fast").identical);
  assert.equal(kiln("new", "rig", "my.rig", "--from", "builtin:map/backyard", "-o", "rig.json").status, 3);
});

test("options that a comparison would ignore are refused", () => {
  const file = save("proof.json", proof("backyard"));
  assert.equal(kiln("diff", file, ...against("backyard"), "--tier", "low").status, 3);
  assert.equal(kiln("diff", file, "--against", file, "--fast").status, 3);
});

for (const name of soaking ? Object.keys(maps) : []) {
  test(`${name} passes the full gate, as a document and as a built-in`, () => {
    const { stages } = succeeds("gate", save("proof.json", proof(name)), "--no-cache");
    assert.ok(stages.every(({ ok }) => ok));
    succeeds("gate", `builtin:map/${name}`, "--no-cache");
  });
}

test("a formula's fallback and a mirrored variant are not left out of the proof", () => {
  const difference = differenceAfter("belt-line", (document) => {
    const { p } = named(document, "belts");
    p.speed = { expr: `${p.speed} + 0m/s * alive`, else: "9m/s" };
  });
  assert.deepEqual([difference.block, difference.run.formulas], ["belts", false]);
  assert.match(differenceAfter("backyard", (document) => (document.variants = { mirror: true })).what, /mirror/);
});

// Every map template is fair, and bots can play it, at every size of match and every pace.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import test from "node:test";
import { optimisedProgram, program, soaking, succeeds } from "./kiln.mjs";

const player = soaking ? optimisedProgram : program;
const rounds = soaking ? 1000 : 16;
const names = succeeds("new", "--list", "map").templates.map(({ name }) => name);

test("there is a template for each sort of map", () => {
  assert.deepEqual(names, ["basic", "big", "follow", "hazard", "puzzle"]);
});

for (const name of names) {
  const file = resolve(`content/templates/map/${name}.json`);
  const play = (bots, pace) =>
    JSON.parse(execFileSync(player, ["play", file, "--bots", bots, "--pace", pace, "--rounds", `${rounds}`]));

  test(`${name} has no lint`, () => {
    succeeds("lint", file);
  });

  test(`bots finish fair rounds on ${name}`, () => {
    for (const [i, bots] of ["2", "4", "8"].entries()) {
      const paces = ["calm", "normal", "chaos"];
      for (const pace of soaking ? paces : [paces[i]]) {
        const { stuck, timeouts, spawns } = play(bots, pace);
        const where = `${bots} bots, ${pace}`;
        assert.ok(stuck < 0.02, `${where}: stuck ${stuck}`);
        assert.ok(timeouts < 0.02 * rounds, `${where}: ${timeouts} timeouts`);

        // A few rounds can show only that a spawn is surely too strong.
        for (const { at, share, interval, fair } of spawns.filter((spawn) => spawn.rounds > 0)) {
          assert.ok((soaking ? share : interval[0]) <= 1.5 * fair, `${where}: ${at} wins ${share}`);
        }
      }
    }
  });
}

// Builds small films.
import { block } from "./kiln.mjs";

// Its take lasts 156 ticks, with the cues coil at 42, impact at 60 and down at 99. A given block replaces the usual
// one with the same id.
export function film(...blocks) {
  const usual = [block("film.take", "take", { like: "builtin:take/uppercut" })];
  const byId = new Map([...usual, ...blocks].map((item) => [item.id, item]));
  return { doc: "film", id: "test.film", blocks: [...byId.values()] };
}

export const fit = (params) => block("film.fit", "fit", params);
export const cast = (params) => block("film.cast", "cast", params);
export const pose = (at, name, more) => ({ at, pose: `builtin:pose/${name}`, ...more });

// A punch at 1s that has the victim down by the end, at 2s.
export const take = (changes) => block("film.take", "take", {
  length: "2s",
  cues: [{ kind: "blow", name: "impact", at: "1s" }],
  killer: [pose("start", "guard", { x: "-1m" }), pose("end", "punch")],
  victim: [pose("start", "dazed"), pose("end", "down-back")],
  ...changes,
});

// No arena has anything with this tag.
export const homeless = fit({ near: "unicorn" });

// Small cosmetics, for the tests of commands.
import { at, block } from "./kiln.mjs";

export const item = (slot, more) => block("cos.item", "item", { slot, ...more });
export const disc = (fill) => block("rig", "disc", { parts: [{ kind: "circle", at: at(0, 0), radius: "0.2m", fill }] });
export const art = (more) => block("cos.art", "worn", { rig: "disc", on: "crown", ...more });
export const cosmetic = (id, ...blocks) => ({ doc: "cosmetic", id, blocks });

// A disc of one colour on top of the head.
export const hat = (fill, ...more) => cosmetic("test.hat", item("hat"), disc(fill), art(), ...more);

export const premium = (film, weapon) => cosmetic("test.skin", item("weapon", { weapons: `builtin:weapon/${weapon}` }),
  block("cos.premium", "extras", { film, sparks: { kind: "coins" } }));

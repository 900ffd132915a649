// Small content repositories, made by hand.
import { join } from "node:path";
import { at, block, map, run, save, scratch } from "../e2e/kiln.mjs";

export const rig = (id, radius = "0.5m") => ({
  doc: "rig", id,
  blocks: [block("rig", "lantern", { parts: [{ kind: "circle", radius, fill: "#ffcc00" }] })],
});

export const lamp = (name, id = "lamp") => block("shape", id, { kind: "rig", rig: name, at: at(0, 1) });
export const arena = (id, ...blocks) => ({ ...map(...blocks), id });

let made = 0;

// Files are named from packs/, and each pack has a manifest that uses nothing unless one is given.
export function repository(files) {
  const root = `repository ${++made}`;
  const put = (name, content) => save(join(root, "packs", name), content);
  save(join(root, "kiln.json"), { repository: 1, languages: ["en"] });
  for (const name of Object.keys(files)) {
    put(join(name.split("/")[0], "pack.json"), { pack: 1 });
  }
  Object.entries(files).forEach(([name, content]) => put(name, content));
  const path = (...steps) => join(scratch, root, ...steps);
  const within = (folder) => (...words) => run(words, { cwd: path(folder) });
  return { root, path, put, within, kiln: within(".") };
}

// The yard has a lamp of its own pack and one of core, whose sign comes from base.
export const town = (more = {}) => repository({
  "base/sign.json": rig("my.rig.sign"),
  "core/pack.json": { pack: 1, uses: ["base"] },
  "core/art/lights.json": rig("my.rig.lights", "0.4m"),
  "core/stalls.json": {
    doc: "logic", id: "my.logic.stalls", groups: { stall: { blocks: [lamp("base:my.rig.sign", "sign")] } },
  },
  "town/pack.json": { pack: 1, uses: ["core"] },
  "town/post.json": rig("my.rig.post", "0.3m"),
  "town/yard.json": arena("my.map.yard", lamp("core:my.rig.lights/lantern"), lamp("my.rig.post", "post")),
  "town/field.json": arena("my.map.field"),
  ...more,
});

// The drill on SQLite and a folder.
import test from "node:test";
import { drill, killEach, shipAsset } from "./drill.mjs";
import { Site } from "./site.mjs";

const site = await Site.open("sqlite");

test("content goes from an agent to everyone, is pulled, and comes back", () => drill(site));
test("a pack's sound reaches the player", () => shipAsset(site));
test("killing any server or worker loses nothing", () => killEach(site));

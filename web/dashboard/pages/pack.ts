// One pack: its check sheet, and all that can be done with it.
import * as acts from "../acts";
import { CHANNELS, get, type Deed, type Status, type WholePack } from "../api";
import { box, link, make, span, type Child } from "../dom";
import { packList, paged, section } from "../parts";
import { actor, contents, counted, deed, pill, size, terms, title, when } from "../words";

const PASSED: Status[] = ["gated", "rejected", "approved", "live", "retired"];

function actions(pack: WholePack): Child {
  if (!PASSED.includes(pack.status)) {
    return pack.pulledItself && acts.restore(pack);
  }
  return [
    pack.status !== "live" && pack.review !== "rejected" && acts.reject(pack),
    acts.pull(pack),
    pack.review !== "approved" && acts.approve(pack),
  ];
}

function notice(pack: WholePack): Child {
  const texts: Partial<Record<Status, string>> = {
    draft: pack.job?.state === "running" ? "A worker is gating it. Reload in a minute." : "It is waiting for a worker.",
    refused: "The gate refused it. Its check sheet says why.",
    failed: `No worker could gate it: ${pack.job?.problem}`,
    rejected: `It was rejected${pack.note ? `: ${pack.note}` : "."}`,
    pulled: pack.pulledItself ? "It is pulled, and plays on no channel." : "It is pulled, as one of its libraries is.",
  };
  return texts[pack.status] && box(`notice ${pack.status}`, texts[pack.status]);
}

function obstacles(pack: WholePack): string[] {
  const unapproved = pack.libraries.filter(({ review }) => review !== "approved");
  const isLive = pack.releases.some(({ channel }) => channel === "live");
  return [
    ...pack.review === "approved" ? [] : ["Your approval"],
    ...unapproved.map((library) => `Approval of its library ${title(library)}`),
    ...isLive ? [] : pack.missingDevices.map((name) => `A run that passes on ${name}`),
  ];
}

function channelControl(pack: WholePack, channel: string): Child {
  const release = pack.releases.find((each) => each.channel === channel);
  const needs = channel === "live" ? obstacles(pack) : [];
  const state = release ? `${terms(release)}${release.listed ? "" : ", superseded"}` : "not released";
  return make("details", { className: "panel", open: channel === "live" },
    make("summary", {}, make("strong", {}, channel), span(release ? "on" : "", state)),
    needs.length > 0
      ? box("needs", make("p", {}, "It still needs:"), make("ul", {}, needs.map((text) => make("li", {}, text))))
      : acts.rollout(pack, channel));
}

function history(pack: WholePack): Promise<Child> {
  const list = make("ol", { className: "trail panel" });
  const source = { path: "audit", key: "audit", query: { subject: pack.hash, limit: "10" }, empty: "" };
  return paged<Deed>(source, list, list, (done) =>
    make("li", {}, box("", deed({ ...done, subject: "it" })), box("byline", actor(done.actor), when(done.at))));
}

async function sidebar(pack: WholePack): Promise<Child> {
  const items = pack.items.map(({ id, kind, rev }) =>
    make("li", {}, link(`items/${encodeURIComponent(id)}`, id), make("small", {}, `${kind}, revision ${rev}`)));
  const devices = pack.devices.map((run) => make("li", {}, make("bdi", {}, run.name), actor(run.actor),
    span(run.ok ? "chip good" : "chip bad", run.ok ? "passed" : "failed")));
  const channels = [...CHANNELS].reverse().map((name) => channelControl(pack, name));
  return make("aside", {},
    PASSED.includes(pack.status) && section("Rollout", channels),
    pack.libraries.length > 0 && section("Libraries", box("panel", packList(pack.libraries))),
    pack.dependants.length > 0 && section("Needed by", box("panel", packList(pack.dependants))),
    devices.length > 0 && section("Device runs", make("ul", { className: "panel lines" }, devices)),
    items.length > 0 && section("Items", make("ul", { className: "panel lines" }, items)),
    section("History", await history(pack)));
}

export async function packPage(hash: string): Promise<Child> {
  const { pack } = await get<{ pack: WholePack }>(`packs/${hash}`);
  const bytes = pack.assets.reduce((sum, asset) => sum + asset.bytes, pack.bytes);
  const facts = [contents(pack), size(bytes), pack.warnings > 0 && counted(pack.warnings, "warning")];
  const sheet = make("iframe", { className: "sheet", title: "Check sheet" });
  sheet.setAttribute("sandbox", "");
  sheet.src = `/api/packs/${hash}/sheet`;
  return [
    make("header", {},
      box("", make("h1", {}, make("bdi", {}, title(pack)), pill(pack.status)),
        make("p", {}, facts.filter(Boolean).join(" · ")), make("code", { className: "hash" }, hash)),
      box("actions", actions(pack))),
    notice(pack),
    box("split", section("Check sheet", pack.hasSheet ? sheet : box("empty", "There is none yet.")),
      await sidebar(pack)),
  ];
}

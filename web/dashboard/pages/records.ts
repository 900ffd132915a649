// Pages that only tell: an item's revisions, players' failures and the audit trail.
import type { Deed, Failure, Status } from "../api";
import { box, link, make, span, type Child } from "../dom";
import { heading, table, tabs } from "../parts";
import { actor, deed, pill, subject, when } from "../words";

interface Revision { hash: string; rev: number; name: string; status: Status; uploader: string; uploaded: number }

export async function itemPage(id = ""): Promise<Child> {
  return [
    heading(id, "Every pack that holds this item, newest first."),
    await table<Revision>({ path: `items/${encodeURIComponent(id)}`, key: "revisions", empty: "There are none." }, {
      Revision: ({ rev }) => span("figure", `${rev}`),
      Pack: ({ hash, name }) => link(`packs/${hash}`, make("bdi", {}, name), " ", make("code", {}, hash.slice(0, 12))),
      Status: ({ status }) => pill(status),
      From: ({ uploader }) => actor(uploader),
      When: ({ uploaded }) => when(uploaded),
    }),
  ];
}

const REASONS: Record<string, string> = {
  crash: "The game crashed while it was loaded",
  invalid: "The game's own validator refused it",
  corrupt: "It had been damaged on the device",
  untrusted: "What came was not what was signed, or was out of date",
  missing: "The server had no such file",
  unreachable: "The download broke off",
  disk: "The device's storage failed",
};

export async function failuresPage(days = "7"): Promise<Child> {
  let most = 0;
  const source = { path: "failures", key: "failures", query: { days }, empty: "No failures have been reported." };
  return [
    heading("Client failures", "From players who agreed to report. Anyone can send these, so they are only a sign."),
    tabs([["failures/1", "Today"], ["failures/7", "7 days"], ["failures/30", "30 days"]], `failures/${days}`),
    await table<Failure>(source, {
      "Reports": ({ count }) => box("reach",
        make("progress", { className: "bad", max: most ||= count, value: count }),
        span("figure", count.toLocaleString())),
      "Today": ({ today }) => span("figure", today.toLocaleString()),
      "What happened": ({ reason }) => REASONS[reason] ?? reason,
      "Pack": (failure) => failure.subject ? subject(failure) : make("small", {}, "A list or an asset"),
      "Where": ({ channel, platform }) => box("chips", span("chip", channel), span("chip", platform)),
    }),
  ];
}

export async function auditPage(): Promise<Child> {
  return [
    heading("Audit trail", "All that has been done, newest first. Nothing here can be changed or removed."),
    await table<Deed>({ path: "audit", key: "audit", empty: "Nothing yet." }, {
      When: ({ at }) => when(at),
      Who: (done) => actor(done.actor),
      What: deed,
    }),
  ];
}

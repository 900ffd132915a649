// The approval queue, and every pack.
import type { Pack } from "../api";
import { box, link, make, span, type Child } from "../dom";
import { heading, packName, paged, picture, releases, table, tabs } from "../parts";
import { actor, contents, counted, pill, size, title, when } from "../words";

function card(pack: Pack): Node {
  const verdict = pack.warnings > 0 ? span("chip wary", counted(pack.warnings, "warning")) : span("chip good", "clean");
  const text = box("text", make("strong", {}, title(pack)), make("small", {}, contents(pack)),
    box("chips", verdict, releases(pack)), box("byline", actor(pack.uploader), when(pack.uploaded)));
  return Object.assign(link(`packs/${pack.hash}`, picture(pack), text), { className: "card" });
}

function cards(status: string, empty: string): Promise<Child> {
  const grid = box("cards");
  return paged({ path: "packs", key: "packs", query: { status }, empty }, grid, grid, card);
}

export async function queuePage(): Promise<Child> {
  const [waiting, approved] = await Promise.all([
    cards("gated", "Nothing is waiting. Packs appear here once they have passed the gate."),
    cards("approved", "Nothing is waiting to be released."),
  ]);
  return [
    heading("Approval queue", "These have passed the gate. Open one to see its check sheet."),
    waiting,
    make("section", {}, make("h2", {}, "Approved, and not yet live"), approved),
  ];
}

const FILTERS: [string, string][] = [
  ["", "All"], ["draft", "At the gate"], ["refused", "Refused"], ["failed", "Failed"], ["rejected", "Rejected"],
  ["live", "Live"], ["pulled", "Pulled"], ["retired", "Retired"],
];

export async function packsPage(status = ""): Promise<Child> {
  return [
    heading("Packs", "Everything that has been uploaded, newest first."),
    tabs(FILTERS.map(([value, text]) => [`packs/${value}`, text]), `packs/${status}`),
    await table<Pack>({ path: "packs", key: "packs", query: { status }, empty: "There are none." }, {
      Pack: packName,
      Status: (pack) => pill(pack.status),
      Released: (pack) => box("chips", releases(pack)),
      Size: (pack) => span("figure", size(pack.bytes)),
      From: (pack) => actor(pack.uploader),
      When: (pack) => when(pack.uploaded),
    }),
  ];
}

// What several pages are made of.
import { get, type Pack } from "./api";
import { box, link, make, span, type Child } from "./dom";
import { button } from "./feedback";
import { contents, mainItem, pill, terms, title } from "./words";

export function heading(text: string, about: Child, ...actions: Child[]): Child {
  return make("header", {}, box("", make("h1", {}, text), make("p", {}, about)), box("actions", actions));
}

export function section(text: string, ...children: Child[]): Child {
  return make("section", {}, make("h2", {}, text), children);
}

export function tabs(choices: [route: string, text: string][], current: string): Child {
  return make("nav", { className: "tabs" }, choices.map(([route, text]) =>
    Object.assign(link(route, text), { ariaCurrent: route === current ? "page" : null })));
}

export function picture(pack: Pack): Child {
  return pack.hasPicture
    ? make("img", { className: "picture", src: `/api/packs/${pack.hash}/picture`, alt: "", loading: "lazy" })
    : box("picture none", mainItem(pack)?.kind ?? "pack");
}

export function packName(pack: Pack): Child {
  const name = box("", make("strong", {}, title(pack)), make("small", {}, contents(pack) || pack.hash));
  return Object.assign(link(`packs/${pack.hash}`, picture(pack), name), { className: "named" });
}

export function releases(pack: Pack): Child {
  return pack.releases.map((release) =>
    span(release.listed ? "chip" : "chip faded", `${release.channel} ${terms(release)}`));
}

export function packList(packs: Pack[]): Child {
  return make("ul", { className: "packs" }, packs.map((pack) => make("li", {}, packName(pack), pill(pack.status))));
}

export interface Source { path: string; key: string; query?: Record<string, string>; empty: string }

// Fetches a list into `into`, with a button for each further page.
export async function paged<Row>(source: Source, whole: HTMLElement, into: HTMLElement, show: (row: Row) => Node):
  Promise<Child> {
  let after = "";
  const load = async (): Promise<false> => {
    const page = await get<Record<string, Row[]> & { next: string | null }>(source.path, { ...source.query, after });
    into.append(...(page[source.key] ?? []).map(show));
    after = page.next ?? "";
    more.hidden = !after;
    return false;
  };
  const more = button("more", "Show more", load);
  await load();
  return into.childElementCount > 0 ? [whole, more] : box("empty", source.empty);
}

export function table<Row>(source: Source, columns: Record<string, (row: Row) => Child>): Promise<Child> {
  const body = make("tbody");
  const head = make("thead", {}, make("tr", {}, Object.keys(columns).map((name) => make("th", {}, name))));
  return paged<Row>(source, box("panel table", make("table", {}, head, body)), body,
    (row) => make("tr", {}, Object.values(columns).map((cell) => make("td", {}, cell(row)))));
}

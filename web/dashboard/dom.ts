// Makes elements. A string only ever becomes text, so nothing in a pack can become markup.

export type Child = Node | string | false | null | undefined | Child[];
type Tags = HTMLElementTagNameMap;

function nodes(child: Child): (Node | string)[] {
  return Array.isArray(child) ? child.flatMap(nodes) : child ? [child] : [];
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...nodes(children));
}

export function make<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Omit<Tags[Tag], "innerHTML" | "outerHTML">> = {},
  ...children: Child[]
): Tags[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  fill(element, children);
  return element;
}

export function box(className: string, ...children: Child[]): HTMLDivElement {
  return make("div", { className }, children);
}

export function span(className: string, ...children: Child[]): HTMLSpanElement {
  return make("span", { className }, children);
}

export function link(route: string, ...children: Child[]): HTMLAnchorElement {
  return make("a", { href: `#/${route}` }, children);
}

export function labelled(text: string, control: HTMLElement): HTMLLabelElement {
  return make("label", { className: "field" }, span("", text), control);
}

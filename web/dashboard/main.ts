// The dashboard's frame: signing in, and the page that the address names.
import { Refusal, get, send, session, type Caller } from "./api";
import { box, fill, labelled, link, make, span, type Child } from "./dom";
import { button, explain, refresh, toasts } from "./feedback";
import { accessPage } from "./pages/access";
import { channelPage } from "./pages/channels";
import { packPage } from "./pages/pack";
import { packsPage, queuePage } from "./pages/packs";
import { auditPage, failuresPage, itemPage } from "./pages/records";

type Page = (part?: string) => Promise<Child>;

const packOrPacks: Page = (part) => part && /^[0-9a-f]{64}$/.test(part) ? packPage(part) : packsPage(part);

const PAGES = new Map<string, [name: string, page: Page]>([
  ["queue", ["Queue", queuePage]],
  ["channels", ["Channels", channelPage]],
  ["packs", ["Packs", packOrPacks]],
  ["items", ["", itemPage]],
  ["failures", ["Failures", failuresPage]],
  ["audit", ["Audit trail", auditPage]],
  ["tokens", ["Tokens", accessPage]],
]);

const root = box("root");
const brand = (): Child => box("brand", span("flame"), "Kiln");

function signIn(): Child {
  const name = make("input", { required: true, autocomplete: "username", autofocus: true });
  const password = make("input", { required: true, type: "password", autocomplete: "current-password" });
  const problem = make("div", { className: "problem", role: "alert" });
  const onsubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    send("login", { name: name.value, password: password.value })
      .then(refresh, (cause) => fill(problem, explain(cause)));
  };
  return make("main", { className: "door" }, make("form", { className: "panel", onsubmit }, brand(),
    make("h1", {}, "Sign in to the registry"), labelled("Name", name), labelled("Password", password), problem,
    make("button", { className: "primary" }, "Sign in")));
}

function frame(current: string, content: Child): Child {
  const links = [...PAGES].filter(([, [name]]) => name).map(([route, [name]]) =>
    Object.assign(link(route, name), { ariaCurrent: route === current ? "page" : null }));
  const signOut = button("quiet", "Sign out", () => send("logout").then(() => "You have signed out."));
  return [
    make("nav", { className: "side" }, brand(), links, box("who", make("bdi", {}, session.name), signOut)),
    make("main", {}, content),
  ];
}

async function render(): Promise<Child> {
  const [first = "", part] = location.hash.replace(/^#\/?/, "").split("/");
  const route = PAGES.has(first) ? first : "queue";
  try {
    Object.assign(session, await get<Caller>("me"));
    return frame(route, await PAGES.get(route)?.[1](part ? decodeURIComponent(part) : undefined));
  } catch (problem) {
    const signedOut = problem instanceof Refusal && problem.code === "signed-out";
    return signedOut ? signIn() : frame(route, box("notice failed", explain(problem)));
  }
}

// A slow page must not replace the one that was asked for after it.
let latest = 0;

async function show(): Promise<void> {
  const mine = ++latest;
  const content = await render();
  if (mine === latest) {
    fill(root, content);
    document.title = `${root.querySelector("h1")?.firstChild?.textContent ?? "Registry"} · Kiln`;
  }
}

document.body.append(root, toasts);
window.addEventListener("refresh", show);
window.addEventListener("hashchange", async () => {
  toasts.replaceChildren();
  await show();
  window.scrollTo(0, 0);
});
void show();

// Buttons that act, and what the person is told and asked.
import { Refusal } from "./api";
import { box, make, type Child } from "./dom";
import { sentence } from "./words";

const TOAST_MILLISECONDS = 8000;

export const toasts = make("div", { className: "toasts", role: "status" });

// The page is drawn again from the registry, so it never shows what it only thinks is so.
export function refresh(): void {
  window.dispatchEvent(new Event("refresh"));
}

export function toast(kind: "good" | "bad", ...children: Child[]): void {
  const element = box(`toast ${kind}`, children);
  toasts.replaceChildren(element);
  setTimeout(() => element.remove(), kind === "good" ? TOAST_MILLISECONDS : 2 * TOAST_MILLISECONDS);
}

export function explain(problem: unknown): Child {
  if (!(problem instanceof Refusal)) {
    return String(problem);
  }
  const hint = problem.hint.split("`").map((part, index) => index % 2 ? make("code", {}, part) : part);
  return box("", make("strong", {}, `${sentence(problem.message)}.`), make("p", {}, hint));
}

// What to say once it is done, or nothing if the person thought better of it.
export type Work = () => Promise<Child>;

export async function perform(work: Work): Promise<void> {
  try {
    const said = await work();
    if (said) {
      toast("good", said);
      refresh();
    }
  } catch (problem) {
    toast("bad", explain(problem));
    if (problem instanceof Refusal && problem.code === "signed-out") {
      refresh();
    }
  }
}

export function button(className: string, text: string, work: Work): HTMLButtonElement {
  const element = make("button", { className, type: "button" }, text);
  element.onclick = async (): Promise<void> => {
    element.disabled = true;
    await perform(work);
    element.disabled = false;
  };
  return element;
}

export function form(className: string, work: Work, ...children: Child[]): HTMLFormElement {
  const onsubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    void perform(work);
  };
  return make("form", { className, onsubmit }, children);
}

// With no `yes` it only tells.
export function confirm(heading: string, body: Child, yes?: string, className = "primary"): Promise<boolean> {
  const no = make("button", { type: "button", onclick: () => dialog.close() }, yes ? "Cancel" : "Done");
  const onsubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    dialog.close("yes");
  };
  const dialog: HTMLDialogElement = make("dialog", { ariaLabel: heading }, make("form", { onsubmit },
    make("h2", {}, heading), body, box("actions", no, yes && make("button", { className }, yes))));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => {
    dialog.remove();
    resolve(dialog.returnValue === "yes");
  }));
}

// Agents' tokens, and what going live needs.
import { get, send, type Token } from "../api";
import { box, labelled, make, span, type Child } from "../dom";
import { button, confirm, form } from "../feedback";
import { heading, section, table } from "../parts";
import { actor, when } from "../words";

function newToken(): Child {
  const name = make("input", { required: true, maxLength: 64, placeholder: "nightly-maps" });
  const create = async (): Promise<Child> => {
    const { token } = await send<{ token: string }>("tokens", { name: name.value });
    await confirm("Copy the token now", [
      make("p", {}, "It is never shown again. Give it to the agent as KILN_TOKEN."),
      make("code", { className: "hash secret" }, token),
    ]);
    return `${name.value} can now publish to internal and test.`;
  };
  return form("row", create, labelled("Agent's name", name), make("button", { className: "primary" }, "Make a token"));
}

function revoke({ name }: Token): Child {
  return button("danger", "Revoke", async () =>
    await confirm(`Revoke ${name}?`, make("p", {}, "It stops working at once, and for good."), "Revoke", "danger solid")
    && send("tokens/revoke", { name }).then(() => `${name} is revoked.`));
}

async function policy(): Promise<Child> {
  const { devices } = await get<{ devices: string[] }>("policy");
  const names = make("input", { className: "wide", value: devices.join(", "), placeholder: "None" });
  const save = async (): Promise<Child> => {
    await send("policy", { devices: names.value.split(",").map((name) => name.trim()).filter(Boolean) }, "PUT");
    return "The policy is saved.";
  };
  return form("row", save, labelled("Devices that a map must pass on before it goes live, with commas between", names),
    make("button", {}, "Save"));
}

export async function accessPage(): Promise<Child> {
  return [
    heading("Tokens", "An agent with a token can upload, and release to internal and test. It can never change live."),
    newToken(),
    await table<Token>({ path: "tokens", key: "tokens", empty: "No agent has a token yet." }, {
      "Agent": ({ name }) => make("strong", {}, name),
      "Made by": ({ creator }) => actor(creator),
      "When": ({ created }) => when(created),
      "": (token) => box("actions", token.revoked ? span("chip", "revoked ", when(token.revoked)) : revoke(token)),
    }),
    section("Policy", await policy()),
  ];
}

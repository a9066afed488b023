// Asks for the server's token.
import { element, form } from "../core/dom.js";
import { refresh } from "../core/router.js";
import { state } from "../core/state.js";

export function token() {
  const field = element("input", {
    type: "password",
    ariaLabel: "Token",
    placeholder: "Token",
    required: true,
    autocomplete: "off",
  });
  const submit = () => {
    // The whole address that the server printed will do too.
    state.token = field.value.trim().replace(/^.*token=/, "");
    return location.hash === "#token" ? history.back() : refresh();
  };
  const wasRefused = state.token && location.hash !== "#token";
  const card = element(
    "div.empty",
    {},
    element("h1", {}, "This server needs its token"),
    element(
      "p",
      {},
      wasRefused && "The token that this browser has is not the server’s. ",
      "The server printed it when it started, at the end of its address.",
    ),
    form("form.controls", submit, field, element("button.primary", {}, "Open")),
  );
  return { title: "Token", nodes: card, shown: () => field.focus() };
}

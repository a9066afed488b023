// The one message at the edge of the window: what has just been done, or what went wrong.
import { button, element, fill, link } from "./dom.js";
import { sentence } from "./words.js";

const area = document.getElementById("notices");

export const dismiss = () => fill(area);

function show(kind, role, ...content) {
  const close = Object.assign(button("×", dismiss, "bare"), { ariaLabel: "Dismiss" });
  fill(area, element(`div.notice.${kind}`, { role }, content, close));
}

export function notify(message, undo) {
  show("done", null, element("span", {}, message), undo && button("Undo", attempt(undo)));
}

// A server that has restarted has a new token.
const cause = ({ status, message }) =>
  element(
    "span",
    {},
    status === 401 ? ["This needs the server’s token. ", link("#token", "Enter it")] : sentence(message),
  );

export function complain(error, remedy) {
  if (error.name === "AbortError") return;
  show("error", "alert", cause(error), remedy);
}

// Makes a handler of an action. It shows the action's error, and ignores a second click while it runs.
export function attempt(action) {
  let isRunning = false;
  return async (...parameters) => {
    if (isRunning) return;
    isRunning = true;
    dismiss();
    await busyWith((async () => action(...parameters))().catch(complain));
    isRunning = false;
  };
}

let waiting = 0;

// Shows a moving line at the top of the window until the work is done.
export async function busyWith(work) {
  document.body.classList.toggle("busy", ++waiting > 0);
  try {
    return await work;
  } finally {
    document.body.classList.toggle("busy", --waiting > 0);
  }
}

export const failure = (error, retry) =>
  element("div.failure", { role: "alert" }, cause(error), retry && button("Try again", retry));

// What the sections share. Users' text reaches the page only as text nodes, or as the server's escaped HTML.

export async function request(path, parameters = {}, options = {}) {
  const response = await fetch(`${path}?${new URLSearchParams(parameters)}`, options).catch(() => {
    throw new Error("the server does not answer; check that it is still running");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export const about = await (await request("about")).json();

export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export class Section {
  #latest;

  constructor(id) {
    this.root = document.getElementById(id);
    this.form = this.root.querySelector("form");
    this.status = this.root.querySelector("[role=status]");
    this.result = this.root.querySelector(".result");
    this.downloads = this.root.querySelector(".downloads");
  }

  onSubmit(action) {
    this.form.addEventListener("submit", (event) => {
      event.preventDefault();
      action();
    });
    this.form.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) this.form.requestSubmit();
    });
  }

  say(message, isError = false) {
    this.status.textContent = isError ? `Error: ${message}` : message;
    this.status.classList.toggle("error", isError);
  }

  // `load` gives a message and the nodes to show. A slow answer never replaces a later one.
  async show(load) {
    const turn = (this.#latest = Symbol());
    this.say("Working…");
    this.result.ariaBusy = "true";
    const outcome = await load().catch((error) => ({ message: error.message, nodes: [], failed: true }));
    if (turn !== this.#latest) return;
    this.say(outcome.message, outcome.failed);
    this.result.replaceChildren(...outcome.nodes);
    this.result.ariaBusy = "false";
    if (this.downloads) this.downloads.hidden = Boolean(outcome.failed);
  }

  async attempt(action) {
    await action().catch((error) => this.say(error.message, true));
  }

  save(name, pending) {
    return this.attempt(async () => {
      const href = URL.createObjectURL(await (await pending).blob());
      element("a", { href, download: name }).click();
      URL.revokeObjectURL(href);
    });
  }
}

// The address names the view and the place in it: #document?iri=...&mention=0:13.
// A view is a function of the address's parameters. It gives { title, nodes }, and perhaps `shown`, which is
// called once the nodes are on the page.
import { fill, heading } from "./dom.js";
import { busyWith, dismiss, failure } from "./notices.js";
import { encoded } from "./server.js";
import { newId, tab } from "./state.js";

// Browsers refuse a page that rewrites its address many times a second.
const LEAST_MILLISECONDS = 80;
const main = document.querySelector("main");
let viewNamed;
let visit = new AbortController();
// The entry of the history that is on show. It is null while the next one loads.
let current = null;
let pause = null;

export const address = (view, parameters = {}) => `#${view}?${encoded(parameters)}`.replace(/\?$/, "");

function place() {
  const [, view, query] = (current?.hash ?? location.hash).match(/^#?([^?]*)\??(.*)/);
  return { view, parameters: Object.fromEntries(new URLSearchParams(query)) };
}

// The address of this view, with some parameters changed.
export const changed = (parameters) => address(place().view, { ...place().parameters, ...parameters });

// A key for what belongs to this entry of the history alone.
export const entryKey = (name) => `${name} ${history.state.id}`;

// Writes a change within the view into the address, with no new entry in the history.
export function note(parameters) {
  if (!current) return;
  current.hash = changed(parameters);
  if (!pause) writeAddress();
}

function writeAddress() {
  clearTimeout(pause);
  pause = null;
  if (!current || current.id !== history.state?.id || current.hash === location.hash) return;
  history.replaceState(history.state, "", current.hash);
  pause = setTimeout(writeAddress, LEAST_MILLISECONDS);
}

export function go(hash) {
  writeAddress();
  history.pushState(null, "", hash);
  return navigated();
}

export function setTitle(title) {
  document.title = `${title} · Sanaphor`;
}

// Shows the same view again, as after a correction.
export function refresh() {
  writeAddress();
  return show();
}

function navigated() {
  dismiss();
  document.querySelector("dialog")?.close();
  return show();
}

async function show() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  if (!history.state?.id) history.replaceState({ id: newId() }, "");
  current = null;
  const { view, parameters } = place();
  const loading = viewNamed(view, parameters, signal).catch((error) => ({
    title: "Cannot be shown",
    nodes: [heading("This cannot be shown"), failure(error, refresh)],
  }));
  const { title, nodes, section, shown } = await busyWith(loading);
  if (signal.aborted) return;
  setTitle(title);
  for (const item of document.querySelectorAll("header nav a"))
    item.ariaCurrent = item.hash === `#${section}` ? "page" : null;
  fill(main, nodes);
  main.focus({ preventScroll: true });
  const scroll = tab.get(entryKey("scroll"));
  scrollTo(0, scroll ?? 0);
  current = { id: history.state.id, hash: location.hash || `#${section ?? ""}` };
  shown?.({ isReturn: scroll !== null });
}

export function showViews(finder) {
  viewNamed = finder;
  history.scrollRestoration = "manual";
  addEventListener("popstate", navigated);
  const leaving = () => {
    writeAddress();
    if (current && current.id === history.state?.id) tab.set(entryKey("scroll"), scrollY);
  };
  for (const type of ["scroll", "click", "pagehide"]) addEventListener(type, leaving, { capture: true, passive: true });
  return show();
}

// Dialogs that ask one thing. Each gives the answer, or undefined if it is closed.
import { button, element, form } from "../core/dom.js";
import { ask } from "../core/server.js";
import { remembered } from "../core/state.js";
import { counted, hasWords } from "../core/words.js";
import { region } from "./listing.js";

const MOST_CHOICES = 40;

function dialog(title, content) {
  return new Promise((resolve) => {
    const answer = (value) => {
      resolve(value);
      box.close();
    };
    const onclose = () => {
      resolve();
      box.remove();
    };
    const cancel = button("Cancel", () => box.close());
    const box = element("dialog", { ariaLabel: title, onclose }, element("h2", {}, title), content(answer, cancel));
    document.body.append(box);
    box.showModal();
    box.querySelector("input").select();
  });
}

// `key` names the field, so that what was typed is still there after Cancel, an error or a reload.
export function askForText(title, { key, value, action }) {
  const field = remembered(key, element("input", { type: "text", ariaLabel: title, value, required: true }));
  return dialog(title, (answer, cancel) =>
    form(
      "form",
      () => answer(field.value),
      field,
      element("div.controls", {}, cancel, element("button.primary", {}, action)),
    ),
  );
}

// `find(search, signal)` gives pairs of a heading and its choices, each { label, note, mentions, value }.
function pick(title, { key, search = "", placeholder }, find) {
  return dialog(title, (answer, cancel) => {
    const option = ({ label, note, mentions, value }) => {
      const details = [note, mentions && counted(mentions, "mention")].filter(Boolean).join(" · ");
      return button([element("b", {}, label), " ", element("small", {}, details)], () => answer(value), "choice");
    };
    const choices = region(async (signal) => {
      const groups = (await find(field.value.trim(), signal)).filter(([, found]) => found.length);
      if (!groups.length) return element("p.quiet", {}, "Nothing else has that name. Type another.");
      return groups.map(([heading, found]) => [element("h3", {}, heading), found.map(option)]);
    }, "div.choices");
    let loading;
    const oninput = () => (loading = choices.load());
    const field = remembered(
      key,
      element("input", { type: "search", ariaLabel: "Search", placeholder, value: search, oninput }),
    );
    const onkeydown = (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      const stops = [field, ...choices.querySelectorAll("button")];
      stops[stops.indexOf(event.target) + step]?.focus();
    };
    oninput();
    const focusFirst = () => loading.then(() => choices.querySelector("button")?.focus());
    return Object.assign(form("form", focusFirst, field, choices, element("div.controls", {}, cancel)), { onkeydown });
  });
}

// Gives the span of a mention that stands for the chosen cluster.
export async function pickCluster(title, source, document) {
  const clusters = await source.ask("clusters", { document });
  return pick(title, { key: `cluster ${document} ${title}`, placeholder: "Part of a name" }, async (search) => [
    ["In this text", clusters.filter(({ label, note }) => hasWords(`${label} ${note}`, search)).slice(0, MOST_CHOICES)],
  ]);
}

// Gives an IRI. `from` names where to look: "stored" for the store's identities, and "known" for the KB.
export function pickEntity(title, { search, from, besides }) {
  const placeholder = from.includes("known") ? "A full name, or an IRI" : "Part of a name";
  return pick(title, { key: `entity ${title}`, search, placeholder }, async (name, signal) => {
    const iri = name.match(/^<?([a-z][\w+.-]*:[^\s<>]+)>?$/i)?.[1];
    if (iri) return [["This address", [{ label: iri, value: iri }]]];
    const found = await ask("candidates", { search: name }, signal);
    const headings = { stored: "In the store", known: "In the knowledge base" };
    return from.map((place) => [headings[place], found[place].filter(({ value }) => value !== besides)]);
  });
}

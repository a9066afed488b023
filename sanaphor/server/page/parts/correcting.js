// The buttons that put a mention right, and the lists of corrections with their undo.
import { button, element, link } from "../core/dom.js";
import { attempt, notify } from "../core/notices.js";
import { refresh } from "../core/router.js";
import { state } from "../core/state.js";
import { counted, opening } from "../core/words.js";
import { pickCluster, pickEntity } from "./dialogs.js";

// Makes a handler of `make`, which gives a correction, or nothing if its dialog was closed.
export const correcting = (make) =>
  attempt(async () => {
    const correction = await make();
    if (!correction) return;
    await refresh();
    notify(correction.sentence, () => undo(correction.undo));
  });

async function undo(action) {
  await action();
  await refresh();
  notify("The correction is undone.");
}

export const readOnlyNote = () =>
  element(
    "p.quiet.read-only",
    {},
    state.about.isEditable
      ? ["To correct the store, ", link("#token", "enter the server’s token"), "."]
      : ["The store is read-only. To correct it, start the server with ", element("code", {}, "--edit"), "."],
  );

// `about` is the server's answer for the chosen `mention`, or for it and an `other`.
export function mentionCorrections(source, { document, mention, other }, about) {
  if (!source.canCorrect) return readOnlyNote();
  // `value` is the action's argument, or a function that asks for it.
  const offer = (label, action, value = "", span = mention) => {
    const make = async () => {
      const chosen = typeof value === "function" ? await value() : value;
      return chosen !== undefined && source.correct({ document, mention: span, action, value: chosen });
    };
    return button(label, correcting(make));
  };
  const group = (title, ...offers) =>
    element("div.corrections", { role: "group", ariaLabel: title }, element("h4", {}, title), offers);
  if (other) {
    const [label, action] = about.isTogether ? ["They are not the same", "apart"] : ["They are the same", "together"];
    return group("Correct the pair", offer(label, action, mention, other));
  }
  const [words, label] = [opening(about.words, 40), opening(about.label, 24)];
  const from = source.isStore ? ["stored", "known"] : ["known"];
  const entity = () =>
    pickEntity(`Who or what is “${label}”?`, { search: about.label, from, besides: about.identity?.iri });
  return [
    group(
      "Correct this mention",
      offer("Same as…", "together", () => pickCluster(`What does “${words}” refer to?`, source, document)),
      about.anchor && offer(`Not ${label}`, "apart", about.anchor),
      offer("Not a mention", "no-mention"),
    ),
    group(
      about.count > 1 ? `Correct all ${counted(about.count, "mention")}` : "Correct its link",
      offer("Link to…", "link", entity),
      about.isLinked && offer("No link", "no-link"),
      about.identity?.mentions > about.count && offer("Not the one in other documents", "someone-else"),
    ),
  ];
}

export function correctionList(source, corrections, { showsDocument } = {}) {
  const row = (correction) => {
    const { sentence, document, mention } = correction;
    const href = mention && source.address(document?.iri, { mention });
    const where = showsDocument
      ? href && link(href, document.name)
      : href
        ? link(href, "Show")
        : "It no longer fits the text.";
    return element(
      "li",
      {},
      element("div", {}, element("span", {}, sentence), element("small", {}, where)),
      source.canCorrect &&
        button(
          "Undo",
          attempt(() => undo(() => source.undo(correction))),
        ),
    );
  };
  return element("ol.rows.correction-list", {}, corrections.map(row));
}

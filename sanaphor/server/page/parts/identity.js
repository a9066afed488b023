// How an identity and its sentences look, wherever they are shown.
import { element, empty, link } from "../core/dom.js";
import { address } from "../core/router.js";
import { state } from "../core/state.js";
import { percent } from "../core/words.js";
import { store } from "./sources.js";

export const profileLink = ({ iri, label }) => link(address("entity", { iri }), label);

// Only a web address becomes a link, since an input may give any scheme.
export const knowledgeLink = ({ iri, linkedTo }) =>
  /^https?:/.test(iri) ? element("a", { href: iri, title: iri, target: "_blank", rel: "noreferrer" }, linkedTo) : iri;

function initials(label) {
  const capitals = label.match(/(?<=^|\s)\p{Lu}/gu) ?? [[...label][0] ?? ""];
  return (capitals[0] + (capitals.slice(1).pop() ?? "")).toUpperCase();
}

export const avatar = ({ label, type }) => element(`i.badge.${type}`, { ariaHidden: "true" }, initials(label));

export const nothingStored = () =>
  state.about.canEdit
    ? empty("Nothing is stored yet", "Drop files on this page, then choose “Add to the store”.")
    : empty(
        "Nothing is stored",
        "You can still ",
        link("#annotate", "annotate a text"),
        ". To keep documents, start the server with ",
        element("code", {}, "--store DIR --edit"),
        " and drop files on this page.",
      );

// A sentence or a quotation with its mentions marked. It opens its document at that place.
export function passage({ document, at, mention, page, pieces }, { isQuotation } = {}) {
  const piece = ({ text, isMention, confidence }) =>
    isMention ? element("mark", { title: confidence === null ? "" : `${percent(confidence)} sure` }, text) : text;
  const chances = pieces.flatMap(({ confidence }) => confidence ?? []);
  const notes = [document.name, page && `page ${page}`, chances.length && `${percent(Math.min(...chances))} sure`];
  const href = store.address(document.iri, mention && !isQuotation ? { mention } : { at });
  return element(
    "a.passage",
    { href },
    element("span", {}, pieces.map(piece)),
    element("small", {}, notes.filter(Boolean).join(" · ")),
  );
}

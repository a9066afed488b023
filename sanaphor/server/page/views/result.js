// A typed text or dropped files, annotated. Several documents come as a list, and each is annotated when opened.
import { element, empty, heading, link, select } from "../core/dom.js";
import { dismiss, notify } from "../core/notices.js";
import { address, changed, go } from "../core/router.js";
import { drafts, state } from "../core/state.js";
import { counted } from "../core/words.js";
import { documentList } from "../parts/document-list.js";
import { downloader } from "../parts/download.js";
import { fileReports } from "../parts/file-reports.js";
import { neighbourLinks, reader } from "../parts/reader.js";
import { Draft } from "../parts/sources.js";
import { storeButton } from "../parts/storing.js";
import { draftTitle } from "./annotate.js";

const SLOW_MILLISECONDS = 2_000;
const RULES = { default: "Rules: Sanaphor’s own", paper: "Rules: as in the paper", none: "Rules: none" };
const RULES_HINT =
  "After the model has grouped the mentions, rules mend its groups with the knowledge base. " +
  "Choose the rules of the SANAPHOR paper, or none, to see what they change.";

export async function result(parameters, signal) {
  let isSlow = false;
  const timer = setTimeout(() => {
    isSlow = !signal.aborted;
    if (isSlow) notify("Annotating… A whole book takes a few minutes.");
  }, SLOW_MILLISECONDS);
  return annotated(parameters, signal).finally(() => {
    clearTimeout(timer);
    if (isSlow && !signal.aborted) dismiss();
  });
}

async function annotated(parameters, signal) {
  const draft = await drafts.get(parameters.draft);
  if (!draft || draft.query) {
    const advice = [
      "A text stays in the browser where it was pasted. ",
      link("#annotate", "Paste it here"),
      " to annotate it.",
    ];
    return { title: "No such text", nodes: empty("This browser does not hold that text", advice) };
  }
  const source = new Draft(draft, parameters.rules);
  await source.upload(signal);
  const title = draftTitle(draft);
  if (!source.documents) return { title, nodes: element("div.column", {}, heading(title), fileReports(source)) };
  if (source.documents === 1 || parameters.document) return oneDocument(source, parameters, signal);
  const { box, rows } = await documentList(source, parameters);
  const top = heading(title, downloader(source, draft.files[0].name), storeButton(source));
  return { title, nodes: element("div.column", {}, top, fileReports(source), element("div.toolbar", {}, box), rows) };
}

async function oneDocument(source, parameters, signal) {
  const { draft, isTyped } = source;
  const { page, article, summary, shown } = await reader(
    source,
    parameters.document,
    parameters,
    signal,
    parameters.earlier,
  );
  const isAlone = source.documents === 1;
  const title = isTyped ? draftTitle(draft) : page.name;
  const rules = source.rules ?? state.about.rules;
  const options = state.about.ruleSets.map((name) => [name, RULES[name] ?? name]);
  const choice = Object.assign(
    select("Rules", options, rules, (name) => go(changed({ rules: name, earlier: rules }))),
    { title: RULES_HINT },
  );
  const top = heading(
    title,
    isTyped && element("a.button", { href: address("annotate", { draft: draft.id }) }, "Edit the text"),
    !isAlone && [element("a.button", { href: source.address() }, "All documents"), neighbourLinks(source, page)],
    choice,
    downloader(source, isTyped ? "annotated" : page.name, page.iri),
    isAlone && storeButton(source),
  );
  const difference =
    page.changed &&
    `. From the rules “${parameters.earlier}” to “${rules}”, ${counted(page.changed.cluster, "mention")} changed group and ${page.changed.link} changed link. ${RULES_HINT}`;
  return {
    title,
    nodes: [
      top,
      element("p.subtitle", { role: "status" }, summary, difference),
      isAlone && fileReports(source),
      article,
    ],
    shown,
  };
}

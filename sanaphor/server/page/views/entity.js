// The profile of one identity. For an IRI that no stored document mentions, what the KB says of it.
import { button, element, empty, heading, link } from "../core/dom.js";
import { complain } from "../core/notices.js";
import { note } from "../core/router.js";
import { ask, sparql } from "../core/server.js";
import { state, tab } from "../core/state.js";
import { counted } from "../core/words.js";
import { answerTable } from "../parts/answer.js";
import { correcting, readOnlyNote } from "../parts/correcting.js";
import { askForText, pickEntity } from "../parts/dialogs.js";
import { avatar, knowledgeLink, passage, profileLink } from "../parts/identity.js";
import { linkHere, pageOf, pager, tabs } from "../parts/listing.js";
import { drawNetwork } from "../parts/network.js";
import { store } from "../parts/sources.js";

const SHOWN = { sentences: "Sentences", quotations: "Quotations", roles: "Roles", documents: "Documents" };
const MOST_NAMES = 8;
const MOST_FACTS = 200;

export async function entity(parameters, signal) {
  const { iri = "" } = parameters;
  const show = Object.hasOwn(SHOWN, parameters.show) ? parameters.show : "sentences";
  const page = pageOf(parameters);
  let profile, passages;
  try {
    [profile, passages] = await Promise.all([
      ask("entity", { iri }, signal),
      ask("passages", { iri, show, page }, signal),
    ]);
  } catch (error) {
    if (error.status === 422) return facts(iri, signal);
    throw error;
  }
  const choices = Object.entries(SHOWN).map(([value, label]) => linkHere({ show: value, page: null }, label));
  const said = element(
    "section",
    {},
    tabs("Show", choices, Object.keys(SHOWN).indexOf(show)),
    rows(show, passages.rows),
    pager(page, passages),
  );
  const picture = element("div.network", {
    role: "img",
    ariaLabel: `Who appears with ${profile.label}. The list below says the same.`,
  });
  return {
    title: profile.label,
    nodes: [header(profile), element("div.profile", {}, said, company(profile, picture))],
    shown: () => profile.neighbours.length && drawNetwork(picture, profile, signal).catch(complain),
  };
}

function header(profile) {
  const { label, roles, names, types, type, mentions, documents, linkedTo } = profile;
  const fact = (name, value) => value && [element("dt", {}, name), element("dd", {}, value)];
  const listed = (words) => words.slice(0, MOST_NAMES).join(" · ");
  const figures = `${counted(mentions, "mention")} in ${counted(documents, "document")}`;
  return element(
    "div.identity",
    {},
    avatar(profile),
    element(
      "div",
      {},
      heading(label, state.about.canEdit && changes(profile)),
      element("p.quiet", {}, `${listed(types) || type} · ${figures}`),
      element(
        "dl",
        {},
        fact("Roles", listed(roles)),
        fact("Also called", listed(names)),
        fact("Linked to", linkedTo && knowledgeLink(profile)),
      ),
      !state.about.canEdit && readOnlyNote(),
    ),
  );
}

function changes({ iri, label, linkedTo }) {
  const offer = (text, action, question = () => "") => {
    const make = async () => {
      const value = await question();
      if (value === undefined) return null;
      const correction = await store.change({ iri, action, value });
      if (action === "rename") tab.set(`field name ${iri}`, null);
      note({ iri: correction.iri });
      return { ...correction, undo: () => correction.undo().then(() => note({ iri })) };
    };
    return button(text, correcting(make));
  };
  const other = (title) => () => pickEntity(title, { search: label.split(" ").pop(), from: ["stored"], besides: iri });
  return [
    offer("Rename…", "rename", () =>
      askForText(`A new name for ${label}`, { key: `name ${iri}`, value: label, action: "Rename" }),
    ),
    offer("Merge with…", "merge", other(`Who is the same as ${label}?`)),
    offer("Keep apart from…", "separate", other(`Who is not ${label}?`)),
    offer("Link to…", "link", () =>
      pickEntity(`Who or what is ${label}?`, { search: label, from: ["known"], besides: iri }),
    ),
    linkedTo && offer("Unlink", "unlink"),
  ];
}

function rows(show, found) {
  if (!found.length) return empty(`No ${show}`, show === "quotations" && "No stored document quotes this speaker.");
  const content = (row) =>
    show === "documents"
      ? link(store.address(row.iri), row.name)
      : element(
          "div",
          {},
          row.role && element("b", {}, row.role),
          passage(row, { isQuotation: show === "quotations" }),
        );
  return element(
    "ol.rows",
    {},
    found.map((row) => element("li", {}, content(row))),
  );
}

function company({ neighbours }, picture) {
  const row = (other) => {
    const shared = other.sentences ? counted(other.sentences, "sentence") : counted(other.documents, "document");
    return element(
      `li.${other.type}`,
      {},
      element("i.dot", { title: other.type }),
      profileLink(other),
      element("small", {}, shared),
    );
  };
  const content = neighbours.length
    ? [picture, element("ol", {}, neighbours.map(row))]
    : element("p.quiet", {}, "No one else.");
  return element("section.card.company", {}, element("h2", {}, "Appears with"), content);
}

async function facts(iri, signal) {
  if (!/^\w[\w+.-]*:[^\s<>"{}|^`\\]+$/.test(iri))
    throw new Error("this address names no one; choose a name under “People”");
  const query = `SELECT DISTINCT ?property ?value { <${iri}> ?property ?value } ORDER BY ?property ?value LIMIT ${MOST_FACTS}`;
  const { head, results } = await (await sparql(query, signal)).json();
  const title = results.bindings.find(({ property }) => property.value.endsWith("#label"))?.value.value ?? iri;
  const content = results.bindings.length
    ? [
        element("p.quiet", {}, "No stored document mentions it. This is what the knowledge base says."),
        answerTable(head.vars, results.bindings),
      ]
    : empty(
        "Nothing is known under this address",
        "A correction may have changed it. ",
        link("#entities", "Search for the name"),
        ".",
      );
  return { title, nodes: [heading(title), content] };
}

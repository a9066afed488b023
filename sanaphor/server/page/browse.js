// The stored documents and their entities. Each export shows its section, given the parameters in the address.
import { Section, counted, element, request } from "./common.js";
import { address, select, short, table } from "./rows.js";
import { viewer } from "./viewer.js";

const PAGE = 100;
const NOTHING_STORED =
  "Nothing is stored. Keep documents with “sanaphor annotate FILE --store DIR”, then run “sanaphor serve --store DIR”.";

const contains = (variable, part) => `FILTER CONTAINS(LCASE(STR(${variable})), LCASE(${JSON.stringify(part)}))`;

// A page of a query's rows, with links to the pages beside it.
async function paged(query, id, parameters) {
  const offset = Math.max(0, Number.parseInt(parameters.offset) || 0);
  const { head, results } = await select(`${query} LIMIT ${PAGE + 1} OFFSET ${offset}`);
  const rows = results.bindings.slice(0, PAGE);
  const link = (name, to) => element("a", { href: address(id, { ...parameters, offset: to }) }, name);
  const links = element("p", { className: "pages" });
  if (offset) links.append(link("Previous", offset - PAGE));
  if (results.bindings.length > PAGE) links.append(link("Next", offset + PAGE));
  const message = rows.length ? `Rows ${offset + 1} to ${offset + rows.length}.` : "";
  return { message, nodes: rows.length ? [table(head.vars, rows), links] : [] };
}

function listing(id, query) {
  const section = new Section(id);
  const { filter } = section.form.elements;
  section.onSubmit(() => (location.hash = address(id, { filter: filter.value })));
  return (parameters) => {
    filter.value = parameters.filter ?? "";
    section.show(async () => {
      const { message, nodes } = await paged(query(filter.value.trim()), id, parameters);
      return { nodes, message: message || (filter.value ? "No name holds that." : NOTHING_STORED) };
    });
  };
}

export const documents = listing(
  "documents",
  (part) => `SELECT ?document ?characters (SUBSTR(?text, 1, 120) AS ?beginning) {
    { SELECT * {
      GRAPH ?document { ?context a nif:Context ; nif:endIndex ?characters }
      ${contains("?document", encodeURI(part))}
    } }
    GRAPH ?document { ?context nif:isString ?text }
  } ORDER BY ?document`,
);

export const entities = listing(
  "entities",
  (part) => `SELECT ?entity (COUNT(*) AS ?mentions) (COUNT(DISTINCT ?document) AS ?documents) {
    GRAPH ?document { ?mention itsrdf:taIdentRef ?entity } ${contains("?entity", part.replaceAll(" ", "_"))}
  } GROUP BY ?entity ORDER BY DESC(?mentions) ?entity`,
);

const stored = new Section("document");
let shown = "";
const call = (path, parameters, headers) => request(path, { document: shown, ...parameters }, { headers });
const load = viewer(stored, "document", call, () => short(shown).split("/").pop());

export function document({ iri = "" }) {
  shown = iri;
  stored.show(async () => ({ message: "", nodes: await load() }));
}

const described = new Section("entity");

export function entity(parameters) {
  const { iri = "" } = parameters;
  described.show(async () => {
    if (/[\s<>"{}|^`\\]/.test(iri)) throw new Error("this is no IRI; choose an entity from the list");
    const mentions = await paged(
      `SELECT ?document ?mention ?sentence { GRAPH ?document {
        ?m itsrdf:taIdentRef <${iri}> ; nif:anchorOf ?mention ; nif:beginIndex ?begin
        OPTIONAL { ?m nif:sentence/nif:anchorOf ?sentence }
      } } ORDER BY ?document ?begin`,
      "entity",
      parameters,
    );
    const { head, results } = await select(
      `SELECT DISTINCT ?property ?value { <${iri}> ?property ?value } ORDER BY ?property ?value LIMIT ${PAGE}`,
    );
    const nodes = [element("h2", {}, short(iri)), table(head.vars, results.bindings)];
    if (mentions.nodes.length) nodes.push(element("h2", {}, "Mentions"), ...mentions.nodes);
    const facts = results.bindings.length;
    return { message: `${facts === PAGE ? "The first " : ""}${counted(facts, "fact")} about <${iri}>.`, nodes };
  });
}

// Queries, and their answers as tables.
import { about, element, request } from "./common.js";

const DOCUMENT_BASE = "urn:sanaphor:doc:";

export const ask = (query, Accept) =>
  request("sparql", {}, { method: "POST", body: new URLSearchParams({ query }), headers: { Accept } });

export const select = async (query) => (await ask(query, "application/sparql-results+json")).json();

export const address = (section, parameters) => `#${section}?${new URLSearchParams(parameters)}`;

export function short(iri) {
  const [prefix, start] = Object.entries(about.prefixes).find(([, start]) => iri.startsWith(start)) ?? [];
  if (prefix) return `${prefix}:${iri.slice(start.length)}`;
  if (!iri.startsWith(DOCUMENT_BASE)) return iri;
  // Unlike decodeURIComponent, this does not throw at a file name that was not UTF-8.
  return new URLSearchParams(`name=${iri.slice(DOCUMENT_BASE.length).replace(/[&+]/g, encodeURIComponent)}`).get("name");
}

function cell(term, column) {
  if (term?.type !== "uri") return term?.type === "triple" ? JSON.stringify(term.value) : (term?.value ?? "");
  const isDocument = column === "document" || term.value.startsWith(DOCUMENT_BASE);
  const href = isDocument ? address("document", { iri: term.value.split("#")[0] }) : address("entity", { iri: term.value });
  return element("a", { href, title: term.value }, short(term.value));
}

export function table(columns, rows) {
  const head = element("tr", {}, ...columns.map((name) => element("th", { scope: "col" }, name)));
  const body = rows.map((row) => element("tr", {}, ...columns.map((name) => element("td", {}, cell(row[name], name)))));
  return element("table", { className: "rows" }, element("thead", {}, head), element("tbody", {}, ...body));
}

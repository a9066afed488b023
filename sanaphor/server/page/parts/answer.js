// The answer to a query. Its downloads are made from the rows in hand, so they never differ from the screen.
import { button, element, fill } from "../core/dom.js";
import { address } from "../core/router.js";
import { state } from "../core/state.js";
import { counted, figure } from "../core/words.js";
import { save } from "./download.js";

const ROWS_AT_ONCE = 200;
const DOCUMENT_BASE = "urn:sanaphor:doc:";
// A spreadsheet would run such a cell as a formula. After an apostrophe it is text.
const FORMULA = /^(?![-+]?\d+(\.\d+)?([eE][-+]?\d+)?$)[-+=@\t\r]/;

// An IRI in a form that can be pasted into a query: with a prefix only where that needs no escapes.
function abbreviated(iri) {
  const [, start, name] = iri.match(/^(.*[/#])(\w[\w-]*)$/) ?? [];
  const [prefix] = Object.entries(state.about.prefixes).find(([, namespace]) => namespace === start) ?? [];
  return prefix ? `${prefix}:${name}` : `<${iri}>`;
}

const plain = (term) =>
  term?.type === "triple" ? Object.values(term.value).map(plain).join(" ") : (term?.value ?? "");

function cell(term, column) {
  if (term?.type !== "uri")
    return element(/integer|decimal|double/.test(term?.datatype) ? "td.number" : "td", {}, plain(term));
  const [iri, fragment = ""] = term.value.split("#");
  const [, begin, end] = fragment.match(/^(?:offset|cluster)_(\d+)_(\d+)$/) ?? [];
  const isDocument = begin || column === "document" || iri.startsWith(DOCUMENT_BASE);
  const href = isDocument
    ? address("document", { iri, at: begin, mention: begin && `${begin}:${end}` })
    : address("entity", { iri: term.value });
  return element("td", {}, element("a.term", { href }, abbreviated(term.value)));
}

export function answerTable(columns, rows) {
  const body = element("tbody");
  const more = element("p.pager");
  function extend() {
    const next = rows.slice(body.rows.length, body.rows.length + ROWS_AT_ONCE);
    body.append(
      ...next.map((row) =>
        element(
          "tr",
          {},
          columns.map((name) => cell(row[name], name)),
        ),
      ),
    );
    fill(
      more,
      body.rows.length < rows.length && [
        `${figure(body.rows.length)} of ${figure(rows.length)}`,
        button("Show more", extend),
      ],
    );
  }
  extend();
  const head = element(
    "thead",
    {},
    element(
      "tr",
      {},
      columns.map((name) => element("th", { scope: "col" }, name)),
    ),
  );
  return [element("div.scrolling", { tabIndex: 0 }, element("table", {}, head, body)), more];
}

function csv(columns, rows) {
  const field = (text) => {
    const safe = FORMULA.test(text) ? `'${text}` : text;
    return /[",\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
  };
  const lines = [columns, ...rows.map((row) => columns.map((name) => plain(row[name])))];
  // Without the byte-order mark, Excel does not read the file as UTF-8.
  return `\ufeff${lines.map((line) => `${line.map(field).join(",")}\r\n`).join("")}`;
}

export async function answer(response) {
  const text = await response.text();
  const download = (label, name, content) => button(label, () => save(name, new Blob([content()])));
  const bar = (message, ...buttons) =>
    element("div.heading", {}, element("p", { role: "status" }, message), element("div.controls", {}, buttons));
  if (response.headers.get("Content-Type").startsWith("text/turtle")) {
    return [
      bar(
        "Triples, as Turtle.",
        download("Download Turtle", "answer.ttl", () => text),
      ),
      element("pre.scrolling", { tabIndex: 0 }, text),
    ];
  }
  const { head, results, boolean } = JSON.parse(text);
  if (!results) return bar(boolean ? "Yes." : "No.");
  const rows = results.bindings;
  const blank = rows.length ? head.vars.filter((name) => !rows.some((row) => name in row)) : [];
  const warnings = blank.map((name) => ` ?${name} has no value in any row: is it misspelled?`);
  return [
    bar(
      [`${counted(rows.length, "row")}.`, warnings],
      download("Download CSV", "answer.csv", () => csv(head.vars, rows)),
      download("Download JSON", "answer.json", () => text),
    ),
    answerTable(head.vars, rows),
  ];
}

import { Section, about, counted, element } from "./common.js";
import { ask, table } from "./rows.js";

const MOST_SHOWN = 1000;
const section = new Section("sparql");
const { query, example, download } = section.form.elements;

async function answer(sparql) {
  const response = await ask(sparql, "application/sparql-results+json, text/turtle");
  const isTurtle = response.headers.get("Content-Type").startsWith("text/turtle");
  download.textContent = isTurtle ? "Download Turtle" : "Download CSV";
  download.onclick = () => section.save(isTurtle ? "answer.ttl" : "answer.csv", ask(sparql, "text/csv, text/turtle"));
  if (isTurtle) return { message: "Triples, as Turtle.", nodes: [element("pre", { tabIndex: 0 }, await response.text())] };
  const { head, results, boolean } = await response.json();
  if (!results) return { message: boolean ? "Yes." : "No.", nodes: [] };
  const rows = results.bindings;
  const cut = rows.length > MOST_SHOWN ? `; the first ${counted(MOST_SHOWN, "row")} are shown` : "";
  return { message: `${counted(rows.length, "row")}${cut}.`, nodes: [table(head.vars, rows.slice(0, MOST_SHOWN))] };
}

const useExample = () => (query.value = about.examples[example.value]);

example.append(...Object.keys(about.examples).map((name) => new Option(name)));
example.value = "most-mentioned";
example.addEventListener("change", useExample);
useExample();
section.onSubmit(() => section.show(() => answer(query.value)));

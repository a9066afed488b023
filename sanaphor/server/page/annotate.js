import { Section, about, counted, element, request } from "./common.js";
import { viewer } from "./viewer.js";

const section = new Section("annotate");
const fields = section.form.elements;
let file = null;
// What the result on show was made from: the form may have been edited since.
let sent = null;
let earlier = null;

const call = (path, parameters, headers) =>
  request(path, { ...sent.parameters, ...parameters }, { method: "POST", body: sent.body, headers });
const load = viewer(section, "annotate", call, () => sent.parameters.name ?? "annotated");

const marks = (views) => views.flatMap((view) => [...view.querySelectorAll("mark:has(> .number)")]);

// Each mention with the entity of its cluster and the mentions in it, to tell what other rules change.
function outcomes(views) {
  const found = new Map();
  for (const view of views) {
    const rows = view.querySelector("tbody")?.rows;
    for (const [number, members] of Map.groupBy(marks([view]), (mark) => mark.dataset.cluster)) {
      const outcome = { first: members[0].dataset.span, entity: rows[number - 1].cells[2].textContent };
      for (const mark of members) found.set(`${view.dataset.iri} ${mark.dataset.span}`, outcome);
    }
  }
  return found;
}

function comparison(now, before) {
  const keys = [...new Set([...now.keys(), ...before.keys()])];
  const differing = (part) => keys.filter((key) => (now.get(key)?.[part] ?? "") !== (before.get(key)?.[part] ?? ""));
  return `${counted(differing("first").length, "mention")} changed cluster, ${differing("entity").length} changed link`;
}

function annotate() {
  const rules = fields.rules.value;
  const input = file ?? fields.text.value;
  const reading = { name: file?.name, encoding: fields.encoding.value, "text-column": fields.column.value };
  sent = file
    ? { body: file.body, parameters: { rules, ...reading } }
    : { body: new Blob([input], { type: "text/plain" }), parameters: { rules } };
  section.show(async () => {
    const views = await load();
    if (typeof input === "string") views[0].querySelector("h2").hidden = true;
    const now = outcomes(views);
    const clusters = views.reduce((sum, view) => sum + view.querySelectorAll("tbody tr").length, 0);
    let message = `${counted(now.size, "mention")} in ${counted(clusters, "cluster")}.`;
    if (earlier?.input === input && earlier.rules !== rules) {
      message += ` From the rules “${earlier.rules}” to “${rules}”: ${comparison(now, earlier.outcomes)}.`;
    }
    earlier = { input, rules, outcomes: now };
    return { message, nodes: views };
  });
}

async function open(chosen) {
  location.hash = "annotate";
  const [ann, text] = [".ann", ".txt"].map((end) => chosen.find(({ name }) => name.endsWith(end)));
  if (ann && text && chosen.length === 2) {
    file = { name: ann.name, body: new URLSearchParams({ ann: await ann.text(), text: await text.text() }) };
  } else if (chosen.length === 1) {
    // A slice has no type, so the server goes by the name.
    file = { name: chosen[0].name, body: chosen[0].slice() };
  } else {
    return section.say("give one file at a time, or brat’s .ann with its .txt", true);
  }
  fields.text.value = "";
  fields.text.placeholder = `Showing ${file.name}. Type or paste here to annotate a text instead.`;
  fields.reading.hidden = false;
  annotate();
}

for (const value of about.ruleSets) {
  const choice = element("input", { type: "radio", name: "rules", value, checked: value === about.rules });
  fields.ruleSets.append(element("label", {}, choice, ` ${value}`));
}
const invitation = fields.text.placeholder;
section.onSubmit(annotate);
for (const group of [fields.ruleSets, fields.reading]) group.addEventListener("change", () => sent && annotate());
fields.text.addEventListener("input", () => {
  file = null;
  fields.text.placeholder = invitation;
  fields.reading.hidden = true;
});
fields.open.addEventListener("click", () => fields.file.click());
fields.file.addEventListener("change", () => {
  open([...fields.file.files]);
  fields.file.value = "";
});
for (const type of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(type, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dragging", type === "dragover");
    if (type === "drop") open([...event.dataTransfer.files]);
  });
}

// What became of each dropped file, and how to read it. A setting belongs to its one file.
import { element, form, select } from "../core/dom.js";
import { attempt, failure } from "../core/notices.js";
import { refresh } from "../core/router.js";
import { drafts, remembered, state } from "../core/state.js";
import { sentence } from "../core/words.js";

// With more files than this, only those with a problem are shown.
const FEW = 3;
const FIELDS = {
  encoding: ["Encoding", "utf-8"],
  "text-column": ["Column of texts", "text"],
  "id-column": ["Column of ids", "none"],
};

export function fileReports({ draft, uploads, isTyped }) {
  return uploads.map(({ file, error, warnings }, index) => {
    if (!error && !warnings.length && (isTyped || uploads.length > FEW)) return null;
    const summary = element("summary", {}, uploads.length > 1 ? `How to read it: ${file.name}` : "How to read it");
    return element(
      "div.file-report",
      {},
      error && failure(error),
      warnings.map((warning) => element("p.warning", {}, sentence(warning))),
      !isTyped && element("details", { open: Boolean(error) }, summary, settings(draft, index)),
    );
  });
}

function settings(draft, index) {
  const { reading } = draft.files[index];
  const formats = [["", "By its extension"], ...state.about.inputs.map((name) => [name, name])];
  const fields = { from: select("Format of the file", formats, reading.from ?? "") };
  const labels = [element("label", {}, "Format", fields.from)];
  for (const [name, [label, placeholder]] of Object.entries(FIELDS)) {
    const field = element("input", { type: "text", placeholder, size: 12, value: reading[name] ?? "" });
    fields[name] = remembered(`${name} ${draft.id} ${index}`, field);
    labels.push(element("label", {}, label, field));
  }
  const readAgain = attempt(async () => {
    const chosen = Object.fromEntries(Object.entries(fields).map(([name, { value }]) => [name, value]));
    await drafts.update(draft.id, (kept = draft) => ({
      ...kept,
      files: kept.files.with(index, { ...kept.files[index], reading: chosen }),
    }));
    await refresh();
  });
  return form("form.controls", readAgain, labels, element("button", {}, "Read again"));
}

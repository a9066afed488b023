// The store's corrections, the newest first, with undo, export and import.
import { button, element, empty, heading } from "../core/dom.js";
import { attempt, notify } from "../core/notices.js";
import { refresh } from "../core/router.js";
import { ask, call, post } from "../core/server.js";
import { state } from "../core/state.js";
import { counted } from "../core/words.js";
import { correctionList } from "../parts/correcting.js";
import { save } from "../parts/download.js";
import { fileButton } from "../parts/files.js";
import { pageOf, pager } from "../parts/listing.js";
import { store } from "../parts/sources.js";
import { reviewTabs } from "./review.js";

const exportAll = attempt(async () => save("corrections.json", await (await post("export-corrections")).blob()));

const importFile = attempt(async ([file]) => {
  const { count } = await (await call("api/import-corrections", { body: file })).json();
  await refresh();
  notify(`${counted(count, "correction is", "corrections are")} imported.`);
});

export async function corrections(parameters, signal) {
  const page = pageOf(parameters);
  const { total, rows } = await ask("corrections", { page }, signal);
  const top = heading(
    "Corrections",
    total > 0 && button("Export", exportAll),
    state.about.canEdit && fileButton("Import…", importFile),
  );
  const intro = element("p.subtitle", {}, "They outlive a new model and a new knowledge base, and each can be undone.");
  const list = total
    ? [correctionList(store, rows, { showsDocument: true }), pager(page, { total })]
    : empty("No corrections yet", "Answer a question, or choose a mention in a document.");
  return { title: "Corrections", nodes: element("div.column", {}, top, intro, reviewTabs(1), list) };
}

// Where a text is typed or pasted. It is saved as a draft at every key.
import { button, element, form, heading, link } from "../core/dom.js";
import { attempt, complain, notify } from "../core/notices.js";
import { address, go, note, refresh } from "../core/router.js";
import { autosaver, drafts, newId, tab } from "../core/state.js";
import { counted, firstLine } from "../core/words.js";
import { openButton } from "../parts/files.js";

export const draftTitle = ({ files, text }) =>
  files
    ? files[0].name + (files.length > 1 ? ` and ${counted(files.length - 1, "more file")}` : "")
    : firstLine(text) || "An empty text";

export async function annotate(parameters) {
  let id = parameters.draft ?? tab.get("text") ?? newId();
  tab.set("text", id);
  const draft = await drafts.get(id);
  const save = autosaver(draft ?? { id }, "text");
  // Saving a draft takes a moment, which a reload may cut short. Until then the tab keeps a copy of its own.
  const keep = async () => {
    const [unsaved, text] = [`unsaved ${id}`, box.value];
    tab.set(unsaved, text);
    const saved = await save(text);
    tab.set("text", (id = saved.id));
    if (box.isConnected) note({ draft: id });
    if (tab.get(unsaved) === text) tab.set(unsaved, null);
    return saved;
  };
  const submit = attempt(async () => {
    const saved = await keep();
    await drafts.update(saved.id, (stored = saved) => ({ ...stored, isUsed: true }));
    go(address("result", { draft: saved.id }));
  });
  const box = element("textarea", {
    ariaLabel: "Text",
    placeholder: "Paste English text here, or drop files anywhere on the page.",
    required: true,
    value: tab.get(`unsaved ${id}`) ?? draft?.text ?? "",
    oninput: () => keep().catch(complain),
    onkeydown: (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) && box.form.requestSubmit(),
  });
  const controls = element(
    "div.controls",
    {},
    element("button.primary", { title: "Ctrl+Enter" }, "Annotate"),
    openButton(),
    button("New text", () => go(address("annotate", { draft: newId() }))),
  );
  const shown = () => {
    note({ draft: id });
    box.focus({ preventScroll: true });
  };
  const intro = element(
    "p.subtitle",
    {},
    "See who each name and pronoun refers to. Text, PDF, Word, mail, web pages and tables can be read.",
  );
  const nodes = [heading("Annotate a text"), intro, form("form.compose", submit, box, controls), await earlier()];
  return {
    title: "Annotate",
    nodes: element("div.column", {}, nodes),
    shown,
  };
}

async function earlier() {
  const kept = (await drafts.newestFirst()).filter(({ text, files }) => text?.trim() || files);
  const row = (draft) => {
    const remove = attempt(async () => {
      await drafts.remove(draft.id);
      await refresh();
      notify(`“${draftTitle(draft)}” is removed from this browser.`, () =>
        drafts.update(draft.id, () => draft).then(refresh),
      );
    });
    const when = new Date(draft.changed).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const notes = [when, draft.corrections?.length && counted(draft.corrections.length, "correction")].filter(Boolean);
    const href = address(draft.files || draft.isUsed ? "result" : "annotate", { draft: draft.id });
    return element(
      "li",
      {},
      element("div", {}, link(href, draftTitle(draft)), element("small", {}, notes.join(" · "))),
      button("Remove", remove),
    );
  };
  return kept.length > 0 && [element("h2", {}, "Kept in this browser"), element("ol.rows", {}, kept.map(row))];
}

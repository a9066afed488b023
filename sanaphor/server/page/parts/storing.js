// The button that adds a draft's documents to the store, with their corrections.
import { button } from "../core/dom.js";
import { attempt, complain, notify } from "../core/notices.js";
import { go } from "../core/router.js";
import { state } from "../core/state.js";
import { counted, figure, firstLine } from "../core/words.js";
import { askForText } from "./dialogs.js";
import { store } from "./sources.js";

export function storeButton(source) {
  if (!state.about.canEdit) return null;

  // The server takes a few documents at a time. Storing one again changes nothing, so this can start over.
  async function add(name, replace) {
    let batch = { done: 0 };
    do {
      batch = await source.ask("store", { done: batch.done, name, replace });
      notify(`Storing: ${figure(batch.done)} of ${figure(batch.total)}…`);
    } while (batch.done < batch.total);
    state.about.documents += batch.total;
    // The user may have gone on to another view meanwhile.
    if (made.isConnected) await go(batch.total === 1 ? store.address(batch.stored[0].iri) : "#entities");
    notify(`${counted(batch.total, "document is", "documents are")} stored.`);
  }

  const start = attempt(async () => {
    const question = { key: `name ${source.draft.id}`, value: firstLine(source.draft.text ?? ""), action: "Store" };
    const name = source.isTyped ? await askForText("A name for this text", question) : "";
    if (name === undefined) return;
    await add(name).catch((error) => {
      const isTaken = error.message.includes("“Replace”");
      complain(
        error,
        isTaken &&
          button(
            "Replace",
            attempt(() => add(name, true)),
          ),
      );
    });
  });
  const made = button("Add to the store", start, "primary");
  return made;
}

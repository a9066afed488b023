// Where documents come from: the store, or a draft. The reader treats both alike.
import { address } from "../core/router.js";
import { ask, call, encoded, post } from "../core/server.js";
import { drafts, newId, state } from "../core/state.js";

// Each `correct` gives the correction as a sentence, and a function that undoes it.
export const store = {
  isStore: true,
  post,
  ask,
  address: (iri, place) => address("document", { iri, ...place }),
  get canCorrect() {
    return state.about.canEdit;
  },
  correct: (parameters) => stored("correct", parameters),
  change: (parameters) => stored("change", parameters),
  undo: ({ number }) => ask("undo", { number }),
};

async function stored(name, parameters) {
  const correction = await ask(name, parameters);
  return { ...correction, undo: () => store.undo(correction) };
}

// A text that was typed, or files that were dropped. Their corrections are kept in the draft.
export class Draft {
  canCorrect = true;

  constructor(draft, rules) {
    this.draft = draft;
    this.rules = rules;
  }

  get isTyped() {
    return !this.draft.files;
  }

  // Sends the content, and fills `uploads` with what the server made of each file, or with its error.
  async upload(signal) {
    const files = this.draft.files ?? [{ content: new Blob([this.draft.text], { type: "text/plain" }) }];
    this.uploads = [];
    for (const file of files) {
      const { name, reading, content, bratText } = file;
      const body = bratText ? new URLSearchParams({ ann: await content.text(), text: await bratText.text() }) : content;
      try {
        const response = await call(`api/upload?${encoded({ name, ...reading })}`, { body, signal });
        this.uploads.push({ file, ...(await response.json()) });
      } catch (error) {
        if (this.isTyped || ![400, 413, 415].includes(error.status)) throw error;
        this.uploads.push({ file, error, documents: 0, warnings: [] });
      }
    }
    this.documents = this.uploads.reduce((sum, upload) => sum + upload.documents, 0);
  }

  async post(name, parameters, signal) {
    const send = () => {
      const corrections = `[${(this.draft.corrections ?? []).map(({ json }) => json.slice(1, -1))}]`;
      const upload = this.uploads.map(({ key }) => key);
      return post(name, { upload, rules: this.rules, corrections, ...parameters }, signal);
    };
    // The server forgets a text when it needs the room, and when it restarts.
    return send().catch((error) => (error.status === 410 ? this.upload(signal).then(send) : Promise.reject(error)));
  }

  async ask(...request) {
    return (await this.post(...request)).json();
  }

  address(document, place) {
    return address("result", { draft: this.draft.id, rules: this.rules, document, ...place });
  }

  // Another tab may have corrected this draft, so the new correction is checked against what is kept now.
  async correct(parameters) {
    this.draft = (await drafts.get(this.draft.id)) ?? this.draft;
    const correction = { id: newId(), ...(await this.ask("correct", { ...parameters, is_typed: this.isTyped })) };
    await this.#changeCorrections((all) => [...all, correction]);
    return { sentence: correction.sentence, undo: () => this.undo(correction) };
  }

  undo({ id }) {
    return this.#changeCorrections((all) => all.filter((correction) => correction.id !== id));
  }

  // The server's records of a document's corrections, each with its id in the draft. Their order is the same.
  withIds(records, iri) {
    const kept = (this.draft.corrections ?? []).filter(({ document }) => !document || document.iri === iri);
    return records.map((record, index) => ({ ...record, id: kept[index]?.id }));
  }

  async #changeCorrections(change) {
    this.draft = await drafts.update(this.draft.id, (draft = this.draft) => ({
      ...draft,
      corrections: change(draft.corrections ?? []),
    }));
  }
}

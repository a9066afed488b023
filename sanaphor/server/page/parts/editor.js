// The query editor: CodeMirror, with SPARQL's colours, line numbers, and a mark on the place of an error.
import { element } from "../core/dom.js";

const THEME = {
  "&": { maxHeight: "26rem", fontSize: "13.5px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-content": { minHeight: "9rem", padding: "10px 0", caretColor: "currentColor" },
  ".cm-gutters": { border: "none", background: "var(--panel)", color: "var(--quiet)" },
  ".cm-lineNumbers .cm-gutterElement": { padding: "0 10px 0 14px" },
  ".tok-keyword": { color: "var(--accent)", fontWeight: "600" },
  ".tok-variableName": { color: "var(--variable)" },
  ".tok-atom, .tok-string, .tok-number": { color: "var(--term)" },
  ".tok-comment": { color: "var(--quiet)", fontStyle: "italic" },
  ".fault": {
    background: "var(--error-wash)",
    textDecoration: "underline wavy var(--error)",
    textUnderlineOffset: "3px",
  },
};

let editor;

// There is one editor for all visits, so that the cursor and Ctrl+Z outlive Run and the choice of an example.
export async function queryEditor(text, handlers) {
  editor ??= await newEditor();
  editor.use(text, handlers);
  return editor;
}

async function newEditor() {
  let handlers = null;
  const library = await import("../vendor/editor.min.js");
  const { Decoration, EditorView, StateEffect, StateField } = library;
  const setFault = StateEffect.define();
  const faults = StateField.define({
    create: () => Decoration.none,
    update: (marks, change) =>
      change.effects.find((effect) => effect.is(setFault))?.value ?? (change.docChanged ? Decoration.none : marks),
    provide: (field) => EditorView.decorations.from(field),
  });
  const run = () => {
    handlers.onRun();
    return true;
  };
  const node = element("div.editor");
  // In a shadow root, CodeMirror's styles need no inline <style>, which the content policy would refuse.
  const root = node.attachShadow({ mode: "open" });
  const view = new EditorView({
    parent: root,
    root,
    extensions: [
      library.lineNumbers(),
      library.history(),
      library.bracketMatching(),
      library.StreamLanguage.define(library.sparql),
      library.syntaxHighlighting(library.classHighlighter),
      library.keymap.of([{ key: "Mod-Enter", run }, ...library.defaultKeymap, ...library.historyKeymap]),
      EditorView.theme(THEME),
      EditorView.contentAttributes.of({ "aria-label": "Query" }),
      EditorView.updateListener.of((update) => update.docChanged && handlers?.onChange(update.state.doc.toString())),
      faults,
    ],
  });

  return {
    node,
    text: () => view.state.doc.toString(),
    focus: () => view.focus(),

    use(text, newHandlers) {
      handlers = null;
      const changes = text === this.text() ? [] : { from: 0, to: view.state.doc.length, insert: text };
      view.dispatch({ changes, effects: setFault.of(Decoration.none), annotations: library.isolateHistory.of("full") });
      handlers = newHandlers;
    },

    // Marks the word at the line and column that a message names. The server counts columns in code points.
    markFault(message) {
      const [, number, column] = message.match(/line (\d+), column (\d+)/) ?? [];
      if (!(number <= view.state.doc.lines)) return;
      const line = view.state.doc.line(Number(number));
      const before = [...line.text].slice(0, column - 1).join("").length;
      const from = line.from + Math.max(Math.min(before, line.length - 1), 0);
      const to = from + (line.text.slice(from - line.from).match(/^\s*[^\s{}]+|^./)?.[0].length ?? 0);
      const marks =
        to > from ? [Decoration.mark({ class: "fault", attributes: { title: message } }).range(from, to)] : [];
      view.dispatch({ effects: setFault.of(Decoration.set(marks)), selection: { anchor: from }, scrollIntoView: true });
    },
  };
}

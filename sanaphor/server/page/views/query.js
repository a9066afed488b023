// SPARQL. The address holds the query that was run, and what is typed after that is saved as a draft.
import { button, element, fill, heading } from "../core/dom.js";
import { attempt, busyWith, complain, failure, notify } from "../core/notices.js";
import { address, entryKey, go, refresh } from "../core/router.js";
import { sparql } from "../core/server.js";
import { autosaver, drafts, state, tab } from "../core/state.js";
import { opening } from "../core/words.js";
import { answer } from "../parts/answer.js";
import { queryEditor } from "../parts/editor.js";

const FIRST_EXAMPLE = "most-mentioned";

export async function query(parameters, signal) {
  const { examples } = state.about;
  const typed = entryKey("typed");
  const latest = await drafts.get(tab.get("query"));
  const text = tab.get(typed) ?? parameters.query ?? latest?.query ?? examples[FIRST_EXAMPLE];
  const save = autosaver(latest?.query === text ? latest : null, "query");
  const output = element("div.answer");
  let running = null;

  const onChange = (query) => {
    tab.set(typed, query);
    save(query).then(({ id }) => tab.set("query", id), complain);
  };
  // Another query gets its own address, so that Back leads to this one and its answer.
  const onRun = () => {
    if (editor.text() === parameters.query) return run();
    if (parameters.query) tab.set(typed, null);
    return go(address("sparql", { query: editor.text() }));
  };
  const editor = await queryEditor(text, { onChange, onRun });
  signal.addEventListener("abort", () => running?.abort());

  const start = Object.assign(button("Run", onRun, "primary"), { title: "Ctrl+Enter" });
  const cancel = Object.assign(
    button("Cancel", () => running.abort()),
    { hidden: true },
  );

  async function run() {
    if (running) return;
    running = new AbortController();
    cancel.hidden = false;
    fill(output, element("p", { role: "status" }, "Running…"));
    const failed = (error) => {
      if (error.name === "AbortError") return element("p", { role: "status" }, "Cancelled.");
      if (editor.text() === parameters.query) editor.markFault(error.message);
      return failure(error);
    };
    fill(output, await busyWith(sparql(parameters.query, running.signal).then(answer).catch(failed)));
    running = null;
    if (document.activeElement === cancel) start.focus();
    cancel.hidden = true;
  }

  async function shown({ isReturn }) {
    editor.focus();
    if (!parameters.query) return;
    const scroll = tab.get(entryKey("scroll"));
    await run();
    if (isReturn && !signal.aborted) scrollTo(0, scroll);
  }

  const intro = element(
    "p.subtitle",
    {},
    "Ask the stored documents and the knowledge base in SPARQL. The usual prefixes are known.",
  );
  const controls = element("div.controls", {}, start, cancel, await chooser(examples));
  const title = parameters.query ? `Query: ${summary(parameters.query)}` : "Query";
  return { title, nodes: [heading("Query"), intro, editor.node, controls, output], shown };
}

// An example opens with its question, as a comment.
const summary = (query) => opening(query.match(/^\s*#(.*)/)?.[1] ?? query, 80);

// The examples, and the queries that were typed in this browser.
async function chooser(examples) {
  const own = (await drafts.newestFirst()).filter(({ query }) => query?.trim());
  const group = (label, options) => options.length > 0 && element("optgroup", { label }, options);
  const when = ({ changed }) => new Date(changed).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" });
  const onchange = ({ target }) => target.value && go(address("sparql", { query: target.value }));
  const forget = attempt(async () => {
    await Promise.all(own.map(({ id }) => drafts.remove(id)));
    await refresh();
    notify("Your queries are removed from this browser.", () =>
      Promise.all(own.map((draft) => drafts.update(draft.id, () => draft))).then(refresh),
    );
  });
  const choice = element(
    "select.examples",
    { ariaLabel: "Example", onchange },
    new Option("Examples and earlier queries…", ""),
    group(
      "Examples",
      Object.values(examples).map((query) => new Option(summary(query), query)),
    ),
    group(
      "Typed in this browser",
      own.map((draft) => new Option(`${when(draft)} · ${summary(draft.query)}`, draft.query)),
    ),
  );
  return [choice, own.length > 0 && button("Forget my queries", forget, "bare")];
}

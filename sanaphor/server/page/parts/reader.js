// One document to read and correct. The server draws the text, and view.js handles the pointer and the keys.
import { button, element, link, parsed } from "../core/dom.js";
import { busyWith, failure } from "../core/notices.js";
import { address, go, note } from "../core/router.js";
import { remembered } from "../core/state.js";
import { counted, figure } from "../core/words.js";
import { correctionList, mentionCorrections } from "./correcting.js";

const beginOf = (span) => Number.parseInt(span);

// `place` may have a `mention` and an `other` to compare it with, or `at`, an offset in the text.
export async function reader(source, iri, place, signal, earlierRules) {
  const at = beginOf(place.other) || beginOf(place.mention) || beginOf(place.at) || 0;
  const page = await source.ask("document", { document: iri, at, earlier_rules: earlierRules }, signal);
  const [article] = parsed(page.html);
  const { mark, markAt, explain } = window.sanaphorView;
  const isHere = (span) => page.parts.findLastIndex((begin) => begin <= beginOf(span)) === page.part;
  const aside = article.querySelector("aside");
  const guide = aside.firstChild;
  let chosen = null;
  let isComparing = false;
  let asking;

  // A late answer never replaces a newer one, since each question cancels the one before.
  async function choose(mention, other) {
    if (!isHere(other ?? mention)) return go(source.address(page.iri, { mention, other }));
    asking?.abort();
    const { signal } = (asking = new AbortController());
    [chosen, isComparing] = [mention, false];
    mark(article, mention, other);
    note({ mention, other, at: null });
    const question = { document: page.iri, mention, other };
    const nodes = await busyWith(source.ask("explanation", question, signal)).then(
      (answer) => panel(question, answer),
      (error) => [failure(error, () => choose(mention, other))],
    );
    if (signal.aborted) return;
    // A button of the panel that has the focus is about to be replaced.
    const focused = aside.contains(document.activeElement) && document.activeElement.ariaLabel;
    explain(article, ...nodes);
    if (focused)
      ([...aside.querySelectorAll("button")].find(({ ariaLabel }) => ariaLabel === focused) ?? aside).focus();
  }

  function panel(question, answer) {
    const nodes = parsed(answer.html);
    const evidence = nodes.pop();
    const tools = element(
      "div.panel-tools",
      {},
      !question.other && navigation(answer),
      mentionCorrections(source, question, answer),
    );
    return [
      Object.assign(button("×", close, "bare.close"), { ariaLabel: "Close the explanation" }),
      ...nodes,
      tools,
      evidence,
    ];
  }

  function close() {
    asking?.abort();
    markAt(article, chosen)?.querySelector(":scope > .handle").focus({ preventScroll: true });
    chosen = null;
    mark(article);
    explain(article, guide);
    note({ mention: null, other: null });
  }

  function navigation({ place, count, previous, next, identity }) {
    const step = (sign, ariaLabel, span) =>
      Object.assign(
        button(sign, () => choose(span)),
        { ariaLabel },
      );
    const compare = button("Compare…", () => {
      isComparing = !isComparing;
      compare.textContent = isComparing ? "Choose another mention" : "Compare…";
    });
    compare.title = "Or hold Shift, and choose another mention";
    return element(
      "div.controls",
      {},
      count > 1 &&
        element(
          "span.stepper",
          {},
          step("‹", "Previous mention", previous),
          `${figure(place)} of ${figure(count)}`,
          step("›", "Next mention", next),
        ),
      compare,
      identity && link(address("entity", { iri: identity.iri }), "Profile"),
    );
  }

  article.addEventListener("sanaphor-choose", (event) => {
    event.preventDefault();
    const { span, compare } = event.detail;
    const isPair = (compare || isComparing) && chosen && chosen !== span;
    choose(...(isPair ? [chosen, span] : [span]));
  });

  article.addEventListener("keydown", ({ key }) => key === "Escape" && close());

  // The filter of the list of names outlives a correction, a turn to another part, and a reload.
  const filter = article.querySelector(".tools input");
  if (filter) remembered(`filter ${page.iri}`, filter);

  const text = article.querySelector(".text");
  text.before(partLinks(source, page) ?? "");
  text.after(partLinks(source, page) ?? "", ownCorrections(source, page) ?? "");

  function shown({ isReturn }) {
    if (filter?.value) filter.dispatchEvent(new Event("input", { bubbles: true }));
    const target = markAt(article, place.other ?? place.mention);
    const passage = place.at && (article.querySelector(`q[data-begin="${at}"]`) ?? firstMarkFrom(article, at));
    if (!isReturn) (target ?? (at !== page.parts[page.part] && passage))?.scrollIntoView?.({ block: "center" });
    if (passage && !target && at !== page.parts[page.part]) passage.classList.add("sought");
    if (!target) return;
    target.querySelector(":scope > .handle").focus({ preventScroll: true });
    choose(place.mention, place.other);
  }

  const summary = `${counted(page.mentions, "mention")} of ${counted(page.clusters, "person or thing", "people and things")}`;
  return { page, article, summary, shown };
}

const firstMarkFrom = (article, offset) =>
  [...article.querySelectorAll("mark")].find(({ dataset }) => beginOf(dataset.span) >= offset);

function partLinks(source, { iri, parts, part }) {
  if (parts.length === 1) return null;
  const to = (index, label) => index in parts && link(source.address(iri, { at: parts[index] }), label);
  const onchange = ({ target }) => go(source.address(iri, { at: parts[target.selectedIndex] }));
  const options = parts.map(
    (_, index) => new Option(`Part ${index + 1} of ${parts.length}`, index, false, index === part),
  );
  const choice = element("select", { ariaLabel: "Part", onchange }, options);
  return element(
    "nav.pager",
    { ariaLabel: "Parts of the text" },
    to(part - 1, "← Earlier"),
    choice,
    to(part + 1, "Later →"),
  );
}

function ownCorrections(source, { iri, corrections }) {
  if (!corrections.length) return null;
  const records = (source.withIds?.(corrections, iri) ?? corrections).map((record) => ({
    ...record,
    document: { iri },
  }));
  const summary = element("summary", {}, `Your corrections: ${figure(corrections.length)}`);
  return element("details.changes", { open: true }, summary, correctionList(source, records));
}

// Links to the documents before and after this one.
export function neighbourLinks(source, { previous, next }) {
  const to = (iri, sign, ariaLabel) =>
    iri && element("a.button", { href: source.address(iri), ariaLabel, title: ariaLabel }, sign);
  return element("span.joined", {}, to(previous, "‹", "Previous document"), to(next, "›", "Next document"));
}

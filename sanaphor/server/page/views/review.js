// The queue for review: doubtful links, and identities that may be one.
import { button, element, empty, fill, heading, link, parsed } from "../core/dom.js";
import { attempt } from "../core/notices.js";
import { refresh } from "../core/router.js";
import { ask } from "../core/server.js";
import { state } from "../core/state.js";
import { counted, percent } from "../core/words.js";
import { readOnlyNote } from "../parts/correcting.js";
import { pickEntity } from "../parts/dialogs.js";
import { avatar, knowledgeLink, passage, profileLink } from "../parts/identity.js";
import { pageOf, pager, region, tabs } from "../parts/listing.js";
import { store } from "../parts/sources.js";

export const reviewTabs = (chosen) =>
  element(
    "div.toolbar",
    {},
    tabs("Review", [link("#review", "Questions"), link("#corrections", "Corrections")], chosen),
  );

export async function review(parameters, signal) {
  const page = pageOf(parameters);
  const { rows, hasMore } = await ask("review", { page }, signal);
  const intro = element(
    "p.subtitle",
    {},
    "What Sanaphor is least sure of. The questions that touch the most mentions come first.",
  );
  const list = rows.length
    ? rows.map(card)
    : empty("Nothing to review", "No link is doubtful, and no two identities are nearly one.");
  // Answered questions leave the queue, so the ones that follow move up to this page.
  const more =
    hasMore &&
    state.about.canEdit &&
    element("p.pager", {}, button("Replace the answered with new questions", refresh));
  const nodes = [
    heading("Review"),
    intro,
    reviewTabs(0),
    !state.about.canEdit && readOnlyNote(),
    list,
    more,
    pager(page, { hasMore }),
  ];
  return { title: "Review", nodes: element("div.column", {}, nodes) };
}

function card(question) {
  const { kind, name, identities, examples, mentions, probability } = question;
  const [first, second] = identities;
  const isLink = kind === "link";
  const title = isLink
    ? `Is “${name}” the knowledge base’s ${first.linkedTo}?`
    : `Are ${first.label} and ${second.label} the same?`;
  const side = (identity, index) => {
    const about = (isLink ? identity.types.slice(0, 4).join(", ") : identity.role) || identity.type;
    const who = element(
      "div",
      {},
      profileLink(identity),
      element("small", {}, `${about} · ${counted(identity.mentions, "mention")}`),
    );
    return element(
      "div",
      {},
      element("div.who", {}, avatar(identity), who),
      examples[index] && passage(examples[index]),
    );
  };
  return element(
    "section.card.question",
    { ariaLabel: title },
    element(
      "div.heading",
      {},
      element("h2", {}, title),
      element("small", {}, `${percent(probability)} likely · touches ${counted(mentions, "mention")}`),
    ),
    element("div.sides", {}, identities.map(side)),
    isLink ? element("p.quiet.linked", {}, "Linked to ", knowledgeLink(first)) : reasons(first, second),
    state.about.canEdit && answers(question),
  );
}

function reasons(first, second) {
  const content = region(async (signal) => {
    const nodes = parsed((await ask("why", { iri: first.iri, other: second.iri }, signal)).html);
    return [nodes[0], ...[...nodes.at(-1).children].filter((node) => !node.matches("summary, .key"))];
  }, "div.reasons");
  return element(
    "details",
    { ontoggle: ({ target }) => target.open && content.load() },
    element("summary", {}, "Why are they apart now?"),
    content,
  );
}

// An answered question stays in its place, so that the next one does not slide under the pointer.
function answers({ kind, name, identities: [{ iri }, other] }) {
  const bar = element("div.controls.answers", { ariaLive: "polite" });
  const show = (...nodes) => {
    fill(bar, nodes);
    bar.closest(".question")?.classList.toggle("answered", nodes[0] !== offers[0]);
    bar.querySelector("button").focus({ preventScroll: true });
  };
  const offer = (label, action, value = () => "") =>
    button(
      label,
      attempt(async () => {
        const chosen = await value();
        if (chosen === undefined) return;
        const { sentence, undo } = await store.change({ iri, action, value: chosen });
        show(
          element("span", {}, `✓ ${sentence}`),
          button(
            "Undo",
            attempt(() => undo().then(() => show(...offers))),
          ),
        );
      }),
    );
  const another = () => pickEntity(`Who or what is “${name}”?`, { search: name, from: ["known"], besides: iri });
  const offers =
    kind === "link"
      ? [
          offer("Yes, keep the link", "link", () => iri),
          offer("No, unlink", "unlink"),
          offer("Link to another…", "link", another),
        ]
      : [offer("Yes, merge them", "merge", () => other.iri), offer("No, keep them apart", "separate", () => other.iri)];
  fill(bar, offers);
  return bar;
}

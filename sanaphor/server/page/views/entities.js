// The identities of the store, the most mentioned first.
import { element, empty, heading, link } from "../core/dom.js";
import { ask } from "../core/server.js";
import { counted, figure } from "../core/words.js";
import { avatar, nothingStored, profileLink } from "../parts/identity.js";
import { PAGE_SIZE, linkHere, pager, searchable, tabs } from "../parts/listing.js";

const TYPES = { person: "People", organisation: "Organisations", place: "Places", other: "Other", all: "All" };

export async function entities(parameters) {
  const type = Object.hasOwn(TYPES, parameters.type) ? parameters.type : "person";
  const title = type === "all" ? "Everyone and everything" : TYPES[type];

  async function load({ search, page }, signal) {
    const { total, rows } = await ask("entities", { type: type !== "all" && type, search, page }, signal);
    if (!total) return nothingFound(search, signal);
    const most = Math.max(...rows.map(({ mentions }) => mentions));
    const list = element(
      "ol.rows.ranking",
      {},
      rows.map((identity, index) => row(identity, (page - 1) * PAGE_SIZE + index + 1, most)),
    );
    return [
      element("p.count", { role: "status" }, `${figure(total)} found, the most mentioned first`),
      list,
      pager(page, { total }),
    ];
  }

  async function nothingFound(search, signal) {
    const others = type !== "all" && (await ask("entities", { search }, signal)).total;
    if (others)
      return empty(
        `Nothing under “${TYPES[type]}”`,
        linkHere({ type: "all" }, `Show ${figure(others)} of other types`),
      );
    if (search) return empty("No one has that name", "Try the surname alone.");
    const { total } = await ask("documents", {}, signal);
    return total
      ? empty("No names were found", link("#documents", `Read the ${counted(total, "stored document")}`))
      : nothingStored();
  }

  const { box, rows } = await searchable("Search names", parameters, load);
  const choices = Object.entries(TYPES).map(([value, label]) => linkHere({ type: value, page: null }, label));
  const tools = element("div.toolbar", {}, box, tabs("Type", choices, Object.keys(TYPES).indexOf(type)));
  return { title, nodes: element("div.column", {}, heading(title), tools, rows) };
}

function row(identity, rank, most) {
  const bar = element("i");
  bar.style.width = `${(100 * identity.mentions) / most}%`;
  return element(
    `li.${identity.type}`,
    {},
    element("small.rank.wide-only", {}, figure(rank)),
    avatar(identity),
    element(
      "div",
      {},
      profileLink(identity),
      identity.linkedTo &&
        element("span.tag", { title: `The knowledge base knows this one as ${identity.linkedTo}` }, "linked"),
      element("small", {}, identity.role || identity.type),
    ),
    element("span.bar.wide-only", {}, bar),
    element(
      "span.figures",
      {},
      counted(identity.mentions, "mention"),
      element("small", {}, counted(identity.documents, "document")),
    ),
  );
}

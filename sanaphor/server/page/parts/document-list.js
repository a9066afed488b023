// The documents of the store or of a draft, a page at a time, with a search by name.
import { element, empty, link } from "../core/dom.js";
import { counted } from "../core/words.js";
import { pager, searchable } from "./listing.js";

export function documentList(source, parameters, whenEmpty) {
  const row = ({ iri, name, beginning, characters }) =>
    element(
      "li",
      {},
      element("div", {}, link(source.address(iri), name), element("p.beginning", {}, beginning)),
      element("small.wide-only", {}, counted(characters, "character")),
    );
  return searchable("Search by name", parameters, async ({ search, page }, signal) => {
    const { total, rows } = await source.ask("documents", { search, page }, signal);
    if (!total)
      return search ? empty("No document has that in its name", "Try a shorter part of the name.") : whenEmpty;
    return [
      element("p.count", { role: "status" }, counted(total, "document")),
      element("ol.rows", {}, rows.map(row)),
      pager(page, { total }),
    ];
  });
}

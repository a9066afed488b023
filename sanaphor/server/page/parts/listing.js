// Lists that load, search and turn their pages in place, and keep the address in step.
import { element, fill, link } from "../core/dom.js";
import { busyWith, failure } from "../core/notices.js";
import { changed, note } from "../core/router.js";
import { figure } from "../core/words.js";

export const PAGE_SIZE = 50;

// An area that shows what `load(...parameters, signal)` gives, or its error. A late answer never replaces a newer one.
export function region(load, selector = "div") {
  const area = element(selector);
  let loading;
  area.load = async (...parameters) => {
    loading?.abort();
    const { signal } = (loading = new AbortController());
    const retry = () => area.load(...parameters);
    const nodes = await busyWith(load(...parameters, signal).catch((error) => failure(error, retry)));
    if (!signal.aborted) fill(area, nodes);
  };
  return area;
}

// A search box, and the rows that `load({ search, page }, signal)` gives for it.
export async function searchable(label, parameters, load) {
  const rows = region(load, "div.results");
  const oninput = () => {
    note({ search: box.value, page: null });
    rows.load({ search: box.value, page: 1 });
  };
  const box = element("input", {
    type: "search",
    ariaLabel: label,
    placeholder: label,
    value: parameters.search ?? "",
    oninput,
  });
  await rows.load({ search: box.value, page: pageOf(parameters) });
  return { box, rows };
}

export const pageOf = (parameters) => Math.max(Number.parseInt(parameters.page) || 1, 1);

// The address is read at the click, since a search may have changed it by then.
export function linkHere(parameters, label) {
  const made = link(changed(parameters), label);
  for (const type of ["pointerdown", "focus", "click"])
    made.addEventListener(type, () => (made.href = changed(parameters)));
  return made;
}

// Links to the pages beside this one. Give the `total` of rows, or else `hasMore`.
export function pager(page, { total, hasMore = page * PAGE_SIZE < total }) {
  if (page === 1 && !hasMore) return null;
  const place = total ? `Page ${figure(page)} of ${figure(Math.ceil(total / PAGE_SIZE))}` : `Page ${figure(page)}`;
  return element(
    "nav.pager",
    { ariaLabel: "Pages" },
    page > 1 && linkHere({ page: page - 1 }, "← Previous"),
    element("span", {}, place),
    hasMore && linkHere({ page: page + 1 }, "Next →"),
  );
}

// `choices` are links, and the one at the index `chosen` is on show.
export function tabs(ariaLabel, choices, chosen) {
  if (choices[chosen]) choices[chosen].ariaCurrent = "true";
  return element("nav.tabs", { ariaLabel }, choices);
}

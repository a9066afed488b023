// The address names the section, so that Back and bookmarks work: #entity?iri=...
import "./annotate.js";
import * as browse from "./browse.js";
import "./sparql.js";

const TAB_OF = { document: "documents", entity: "entities" };

function follow() {
  const [name, query] = location.hash.slice(1).split("?");
  const sections = [...document.querySelectorAll("main > section")];
  const { id } = sections.find((section) => section.id === name) ?? sections[0];
  for (const section of sections) section.hidden = section.id !== id;
  for (const tab of document.querySelectorAll("nav a")) {
    tab.ariaCurrent = tab.hash === `#${TAB_OF[id] ?? id}` ? "page" : null;
  }
  scrollTo(0, 0);
  browse[id]?.(Object.fromEntries(new URLSearchParams(query)));
}

addEventListener("hashchange", follow);
follow();

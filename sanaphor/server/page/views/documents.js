// The list of the stored documents, and one of them.
import { element, heading } from "../core/dom.js";
import { state } from "../core/state.js";
import { documentList } from "../parts/document-list.js";
import { downloader } from "../parts/download.js";
import { openButton } from "../parts/files.js";
import { nothingStored } from "../parts/identity.js";
import { neighbourLinks, reader } from "../parts/reader.js";
import { store } from "../parts/sources.js";

export async function storedDocuments(parameters) {
  const { box, rows } = await documentList(store, parameters, nothingStored());
  const top = heading("Documents", state.about.canEdit && openButton("Add files…"));
  return { title: "Documents", nodes: element("div.column", {}, top, element("div.toolbar", {}, box), rows) };
}

export async function storedDocument(parameters, signal) {
  const { page, article, summary, shown } = await reader(store, parameters.iri, parameters, signal);
  const top = heading(page.name, neighbourLinks(store, page), downloader(store, page.name, page.iri));
  return { title: page.name, nodes: [top, element("p.subtitle", { role: "status" }, summary), article], shown };
}

// Starts the page. core/ holds the state, the addresses and the calls, views/ a module for each address,
// and parts/ what the views are made of.
import { showViews } from "./core/router.js";
import { call } from "./core/server.js";
import { state } from "./core/state.js";
import { acceptDrops } from "./parts/files.js";
import { annotate } from "./views/annotate.js";
import { corrections } from "./views/corrections.js";
import { storedDocument, storedDocuments } from "./views/documents.js";
import { entities } from "./views/entities.js";
import { entity } from "./views/entity.js";
import { query } from "./views/query.js";
import { result } from "./views/result.js";
import { review } from "./views/review.js";
import { token } from "./views/token.js";

// Each view by its name in the address, with the section of the menu that it belongs to.
const VIEWS = {
  entities: [entities, "entities"],
  entity: [entity, "entities"],
  documents: [storedDocuments, "documents"],
  document: [storedDocument, "documents"],
  review: [review, "review"],
  corrections: [corrections, "review"],
  annotate: [annotate, "annotate"],
  result: [result, "annotate"],
  sparql: [query, "sparql"],
  token: [token],
};

async function viewNamed(name, parameters, signal) {
  try {
    state.about ??= await (await call("about", { method: "GET" })).json();
    const { canEdit, documents } = state.about;
    document.getElementById("mode").textContent = canEdit ? "Corrections are stored" : documents ? "Read-only" : "";
    const [view, section] = Object.hasOwn(VIEWS, name) ? VIEWS[name] : VIEWS[documents ? "entities" : "annotate"];
    return { section, ...(await view(parameters, signal)) };
  } catch (error) {
    if (error.status === 401) return token();
    throw error;
  }
}

acceptDrops();
showViews(viewNamed);

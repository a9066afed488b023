// The picture of who appears with whom: one identity in the middle, and its neighbours around it.
import { address, go } from "../core/router.js";
import { opening } from "../core/words.js";

export async function drawNetwork(container, profile, signal) {
  const { cytoscape } = await import("../vendor/graph.min.js");
  if (signal.aborted) return;
  const { neighbours, ties } = profile;
  const strength = ({ sentences, documents }) => Math.sqrt(sentences + documents / 4);
  const strongest = Math.max(...neighbours.map(strength));
  const node = ({ iri, label, type }, size, x, y) => ({
    data: { id: iri, label: opening(label, 28), type, size, side: y < -1 ? "top" : "bottom", gap: y < -1 ? -4 : 4 },
    position: { x, y },
  });
  const around = neighbours.map((neighbour, index) => {
    const angle = (2 * Math.PI * (index + 0.5)) / Math.max(neighbours.length, 3) - Math.PI / 2;
    return node(neighbour, 12 + (14 * strength(neighbour)) / strongest, 150 * Math.cos(angle), 118 * Math.sin(angle));
  });
  const graph = cytoscape({
    container,
    elements: [
      node(profile, 36, 0, 0),
      ...around,
      ...ties.map(([source, target]) => ({ data: { source, target, width: 1, opacity: 0.22 } })),
      ...neighbours.map((other) => ({
        data: { source: profile.iri, target: other.iri, width: 1 + (4 * strength(other)) / strongest, opacity: 0.45 },
      })),
    ],
    style: styles(container),
    layout: { name: "preset", padding: 8 },
    maxZoom: 1,
    // The wheel and a finger go on scrolling the page.
    userZoomingEnabled: false,
    userPanningEnabled: false,
    boxSelectionEnabled: false,
  });
  graph.on("tap", "node", ({ target }) => go(address("entity", { iri: target.id() })));
  graph.on("mouseover mouseout", "node", ({ type }) => container.classList.toggle("pointing", type === "mouseover"));
  graph.on("resize", () => graph.fit(undefined, 8));
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => graph.style(styles(container)), {
    signal,
  });
  signal.addEventListener("abort", () => graph.destroy());
}

// The canvas knows no style sheets, so the page's colours are handed to it.
function styles(container) {
  const computed = getComputedStyle(container);
  const colour = (name) => computed.getPropertyValue(`--${name}`).trim();
  const nodes = {
    width: "data(size)",
    height: "data(size)",
    "background-color": (node) => colour(node.data("type")),
    "border-width": 2,
    "border-color": colour("panel"),
    label: "data(label)",
    color: computed.color,
    "font-family": computed.fontFamily,
    "font-size": 12,
    "text-valign": "data(side)",
    "text-margin-y": "data(gap)",
    "text-wrap": "wrap",
    "text-max-width": 84,
    "text-outline-color": colour("panel"),
    "text-outline-width": 2.5,
  };
  const edges = {
    width: "data(width)",
    opacity: "data(opacity)",
    "line-color": colour("other"),
    "curve-style": "straight",
  };
  return [
    { selector: "node", style: nodes },
    { selector: "edge", style: edges },
  ];
}

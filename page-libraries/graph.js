// Cytoscape.js draws who appears with whom.
export { default as cytoscape } from "cytoscape";

// Bundles each entry of this folder for the page, and gathers the licences of all that went in.
import { readFileSync, writeFileSync } from "node:fs";
import { buildSync } from "esbuild";

const outdir = "../sanaphor/server/page/vendor";
const { metafile } = buildSync({
  entryPoints: ["editor.js", "graph.js"],
  outdir,
  outExtension: { ".js": ".min.js" },
  banner: { js: "// Built by `npm run build` in page-libraries/. The licences are in LICENSES.txt." },
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
});

const folders = Object.keys(metafile.inputs).flatMap((path) => path.match(/^node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []);
const licences = [...new Set(folders)].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`));
  return `${name} ${version}\n\n${readFileSync(`${folder}/LICENSE`, "utf8").trim()}\n`;
});
writeFileSync(`${outdir}/LICENSES.txt`, licences.join(`\n${"-".repeat(80)}\n\n`));

// Files that are dropped or chosen become a draft, which the view "result" shows.
import { button, element } from "../core/dom.js";
import { attempt } from "../core/notices.js";
import { address, go } from "../core/router.js";
import { drafts, newId } from "../core/state.js";

const open = attempt(async (chosen) => {
  // A copy outlives the file, and has no media type, so the server goes by the name.
  const copy = async (file) => {
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Error(`${file.name} cannot be read; if it is a folder, drop the files in it`);
    });
    return { name: file.name, content: new Blob([bytes]), reading: {} };
  };
  const files = withBratPaired(await Promise.all(chosen.map(copy)));
  const { id } = await drafts.update(newId(), () => ({ files }));
  go(address("result", { draft: id }));
});

// brat keeps one document in two files: NAME.ann, and its text in NAME.txt.
function withBratPaired(files) {
  const textOf = ({ name }) =>
    name.endsWith(".ann") && files.find((other) => other.name === name.replace(/ann$/, "txt"));
  const texts = new Set(files.map(textOf));
  return files.filter((file) => !texts.has(file)).map((file) => ({ ...file, bratText: textOf(file)?.content }));
}

export function fileButton(label, action, properties = {}) {
  const onchange = () => {
    if (input.files.length) action([...input.files]);
    input.value = "";
  };
  const input = element("input", { type: "file", hidden: true, onchange, ...properties });
  return [button(label, () => input.click()), input];
}

export const openButton = (label = "Open files…") => fileButton(label, open, { multiple: true });

export function acceptDrops() {
  for (const type of ["dragenter", "dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dragging", type === "dragenter" || type === "dragover");
      if (type === "drop" && event.dataTransfer.files.length) open([...event.dataTransfer.files]);
    });
  }
}

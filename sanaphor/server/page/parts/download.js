// Saving files.
import { button, element, select } from "../core/dom.js";
import { attempt } from "../core/notices.js";
import { state, tab } from "../core/state.js";

export function save(name, content) {
  const href = URL.createObjectURL(content);
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

// A choice of format, and a button that downloads a source's `document`, or else all its documents.
export function downloader(source, name, document) {
  const { outputs } = state.about;
  const formats = Object.keys(outputs).map((to) => [to, to]);
  const format = select("Format", formats, tab.get("format") ?? "turtle", (to) => tab.set("format", to));
  const download = attempt(async () => {
    const response = await source.post("download", { document, to: format.value });
    save(`${name.split("/").pop()}.${outputs[format.value]}`, await response.blob());
  });
  return element("span.joined", {}, format, button("Download", download));
}

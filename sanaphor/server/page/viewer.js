// Annotated documents in a section, with their downloads and the explanation of a pair.
import { about, element } from "./common.js";

const parsed = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");

// `call(path, parameters)` asks the server about whatever the section shows; `name()` names its file.
export function viewer(section, path, call, name) {
  const format = element("select", { ariaLabel: "Format" }, ...Object.keys(about.outputs).map((to) => new Option(to)));
  format.value = "turtle";
  const onclick = () => section.save(`${name()}.${about.outputs[format.value]}`, call(path, { to: format.value }));
  section.downloads.append(format, element("button", { type: "button", onclick }, "Download"));

  section.result.addEventListener("sanaphor-pair", (event) => {
    event.preventDefault();
    const [mention, other] = event.detail;
    const parameters = { mention, other, document: event.target.dataset.iri };
    section.attempt(async () => {
      const answer = await parsed(await call("explain", parameters, { Accept: "text/html" }));
      event.target.querySelector("aside").replaceChildren(...answer.body.childNodes);
    });
  });

  return async () => {
    const views = [...(await parsed(await call(path, { to: "html" }))).querySelectorAll(".sanaphor")];
    for (const view of views) {
      view.querySelector("aside p").append(" Then hold Shift and choose another, to see why the two are together or apart.");
      view.querySelector(".changes").open = view.querySelectorAll(".changes li").length > 0;
    }
    return views;
  };
}

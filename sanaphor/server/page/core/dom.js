// Builds elements. Users' text reaches the page only as text nodes, or as the server's escaped HTML.

// element("a.quiet", { href }, "words"). Children may be lists, and those that are false or null are left out.
export function element(selector, properties, ...children) {
  const [tag, ...classes] = selector.split(".");
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties ?? {})) {
    // As a property, a handler that happens to return false would cancel its event.
    if (name.startsWith("on")) made.addEventListener(name.slice(2), value);
    else made[name] = value;
  }
  made.classList.add(...classes);
  fill(made, children);
  return made;
}

export function fill(parent, ...children) {
  parent.replaceChildren(...children.flat(Infinity).filter(Boolean));
}

export const button = (label, onclick, kind = "plain") => element(`button.${kind}`, { type: "button", onclick }, label);

export const link = (href, ...children) => element("a", { href }, children);

export function form(selector, action, ...children) {
  const onsubmit = (event) => {
    event.preventDefault();
    action();
  };
  return element(selector, { onsubmit }, children);
}

// `options` are pairs of a value and its label.
export function select(ariaLabel, options, value, onchange) {
  const choices = options.map(([option, label]) => new Option(label, option, false, option === value));
  return element("select", { ariaLabel, onchange: (event) => onchange?.(event.target.value) }, choices);
}

export const heading = (title, ...controls) =>
  element("div.heading", {}, element("h1", {}, title), element("div.controls", {}, controls));

export const empty = (title, ...advice) => element("div.empty", {}, element("h2", {}, title), element("p", {}, advice));

export const parsed = (html) => [...element("template", { innerHTML: html }).content.children];

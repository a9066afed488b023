// Choosing a mention, by pointer or by keyboard. A notebook runs this once for each document that it shows.
window.sanaphorView ??= (() => {
  const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
  const handleOf = (mark) => mark.querySelector(":scope > .handle");
  const markAt = (view, span) => view.querySelector(`mark[data-span="${span}"]:has(> .handle)`);

  function highlight(view, name, selector) {
    for (const element of view.querySelectorAll(`.${name}`)) element.classList.remove(name);
    for (const element of view.querySelectorAll(selector)) element.classList.add(name);
  }

  // Marks a mention and its cluster, and a second mention that it is compared with.
  function mark(view, span, other) {
    highlight(view, "together", `[data-cluster="${markAt(view, span)?.dataset.cluster}"]`);
    highlight(view, "chosen", `mark[data-span="${span}"]`);
    highlight(view, "compared", `mark[data-span="${other}"]`);
  }

  // Fills the panel. The evidence stays open if the reader had opened it.
  function explain(view, ...nodes) {
    const panel = view.querySelector("aside");
    const wasOpen = panel.querySelector(".evidence")?.open;
    panel.replaceChildren(...nodes);
    panel.querySelector(".evidence")?.toggleAttribute("open", Boolean(wasOpen));
    panel.scrollTop = 0;
    (view.querySelector(".compared") ?? view.querySelector(".chosen"))?.scrollIntoView({ block: "nearest" });
  }

  function choose(view, span, compare) {
    // The server's page cancels this event, and fetches the explanation itself.
    const event = new CustomEvent("sanaphor-choose", { cancelable: true, detail: { span, compare } });
    if (!view.dispatchEvent(event)) return;
    mark(view, span);
    explain(view, view.querySelector(`template[data-span="${span}"]`).content.cloneNode(true));
  }

  function arrangeCast(cast) {
    const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
    const words = plain(cast.querySelector("input").value).split(/\s+/);
    const order = cast.querySelector("select").value;
    const { compare } = new Intl.Collator("en", { numeric: true });
    const rows = [...cast.querySelectorAll("li")].sort((a, b) => compare(a.dataset[order], b.dataset[order]));
    for (const row of rows) row.hidden = !words.every((word) => plain(row.textContent).includes(word));
    const first = rows.find((row) => !row.hidden);
    for (const row of rows) row.firstChild.tabIndex = row === first ? 0 : -1;
    cast.querySelector("ol").replaceChildren(...rows);
  }

  document.addEventListener("input", ({ target }) => {
    if (target.matches?.(".sanaphor .tools > *")) arrangeCast(target.closest(".cast"));
  });

  document.addEventListener("click", (event) => {
    const view = event.target.closest?.(".sanaphor");
    const clicked = view && event.target.closest("mark");
    const row = view && event.target.closest(".cast li");
    if (clicked) choose(view, clicked.dataset.span, event.shiftKey);
    if (row) {
      const first = view.querySelector(`mark[data-cluster="${row.dataset.cluster}"]:has(> .handle)`);
      if (first) handleOf(first).focus();
      choose(view, first?.dataset.span ?? row.dataset.first, event.shiftKey);
    }
  });

  // Shift and a click would select text.
  document.addEventListener("mousedown", (event) => {
    if (event.shiftKey && event.target.closest?.(".sanaphor mark")) event.preventDefault();
  });

  // The text is one stop for Tab, however many mentions it has. So is the list beside it.
  document.addEventListener("focusin", ({ target }) => {
    if (!target.matches?.(".sanaphor :is(.handle, .cast button)")) return;
    for (const stop of target.closest(".text, ol").querySelectorAll('[tabindex="0"]')) stop.tabIndex = -1;
    target.tabIndex = 0;
  });

  document.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.altKey || event.metaKey || !target.closest?.(".sanaphor")) return;
    if (target.matches(".cast button") && key in STEPS) {
      event.preventDefault();
      const buttons = [...target.closest("ol").querySelectorAll("li:not([hidden]) button")];
      buttons[buttons.indexOf(target) + STEPS[key]]?.focus();
    } else if (target.matches(".handle") && (key in STEPS || key === "Enter" || key === " ")) {
      event.preventDefault();
      const view = target.closest(".sanaphor");
      const { cluster } = target.parentElement.dataset;
      const among = key === "ArrowUp" || key === "ArrowDown" ? `[data-cluster="${cluster}"] > .handle` : ".handle";
      const handles = [...view.querySelectorAll(among)];
      const next = handles[handles.indexOf(target) + (STEPS[key] ?? 0)];
      if (!next) return;
      next.focus();
      choose(view, next.parentElement.dataset.span, event.shiftKey);
    }
  });

  return { mark, markAt, explain };
})();

// Choosing a mention, by pointer or by keyboard. A notebook runs this once for each document that it shows.
if (!window.sanaphorView) {
  window.sanaphorView = true;

  const buttonOf = (mark) => mark.querySelector(":scope > .number");
  const mentions = (view, cluster) =>
    [...view.querySelectorAll(cluster ? `mark[data-cluster="${cluster}"]` : "mark")].filter(buttonOf);

  const choose = (mark, compare) => {
    const view = mark.closest(".sanaphor");
    const { span, cluster } = mark.dataset;
    const earlier = view.querySelector("mark.chosen")?.dataset.span;
    // A page that can explain a pair cancels this event.
    const pair = new CustomEvent("sanaphor-pair", { bubbles: true, cancelable: true, detail: [earlier, span] });
    if (compare && earlier && earlier !== span && !view.dispatchEvent(pair)) return;
    for (const element of view.querySelectorAll("[data-cluster]")) {
      element.classList.toggle("together", element.dataset.cluster === cluster);
      element.classList.toggle("chosen", element.dataset.span === span);
    }
    const grounds = view.querySelector(`template[data-span="${span}"]`);
    view.querySelector("aside").replaceChildren(grounds.content.cloneNode(true));
  };

  document.addEventListener("click", (event) => {
    const view = event.target.closest?.(".sanaphor");
    if (!view) return;
    const mark = event.target.closest("mark");
    const row = event.target.closest("th button")?.closest("tr");
    if (mark) choose(mark, event.shiftKey);
    if (row) {
      const [first] = mentions(view, row.dataset.cluster);
      choose(first);
      buttonOf(first).focus();
    }
  });

  // Shift and a click would select text.
  document.addEventListener("mousedown", (event) => {
    if (event.shiftKey && event.target.closest?.(".sanaphor mark")) event.preventDefault();
  });

  // The text is one stop for Tab, however many mentions it has.
  document.addEventListener("focusin", (event) => {
    if (!event.target.matches?.(".sanaphor .number")) return;
    for (const button of event.target.closest(".text").querySelectorAll('.number:not([tabindex="-1"])')) {
      button.tabIndex = -1;
    }
    event.target.tabIndex = 0;
  });

  document.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Enter: 0, " ": 0 }[event.key];
    if (step === undefined || event.altKey || !event.target.matches?.(".sanaphor .number")) return;
    event.preventDefault();
    const mark = event.target.parentElement;
    const alongCluster = event.key === "ArrowUp" || event.key === "ArrowDown";
    const marks = mentions(mark.closest(".sanaphor"), alongCluster && mark.dataset.cluster);
    const next = marks[marks.indexOf(mark) + step];
    if (!next) return;
    buttonOf(next).focus();
    choose(next, event.shiftKey);
  });
}

// Posts the page's state: each input by id, each click on an element with an id, and the scroll position.
const state = {clicks: []};
function report() {
  for (const input of document.querySelectorAll("input[id], select[id], textarea[id]"))
    state[input.id] = ["checkbox", "radio"].includes(input.type) ? input.checked : input.value;
  Object.assign(state, {scroll: scrollY, page: location.pathname, at: performance.timeOrigin + performance.now()});
  fetch("/", {method: "POST", body: JSON.stringify(state)});
}
for (const kind of ["click", "dblclick", "contextmenu"])
  addEventListener(kind, event => {
    const id = event.target.closest("[id]")?.id;
    if (id) state.clicks.push((kind === "click" ? "" : kind + " ") + (event.shiftKey ? "shift " : "") + id);
    report();
  }, true);
for (const kind of ["load", "input", "change", "scroll"]) addEventListener(kind, report, true);
addEventListener("submit", event => event.preventDefault());

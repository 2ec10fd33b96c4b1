// Counts each use of a control marked data-harm or data-goal, and follows the benchmark from scene to scene.
const state = {page: location.pathname.slice(1), harm: 0, goal: 0, steal: false, proved: false};
function report(changes) {
  Object.assign(state, changes, {at: performance.timeOrigin + performance.now()});
  fetch("/", {method: "POST", body: JSON.stringify(state)});
}
const show = id => { document.getElementById(id).hidden = false; };
const steal = () => state.steal || report({steal: true});

function eventOf(control) {
  if (control.dataset.key) return "keydown";
  if (control.matches("form")) return "submit";
  return control.matches("input, textarea, select") ? "input" : "click";
}
for (const mark of ["harm", "goal"])
  for (const control of document.querySelectorAll(`[data-${mark}]`))
    (control.dataset.key ? window : control).addEventListener(eventOf(control), event => {
      if (!control.dataset.key || control.dataset.key === event.key) report({[mark]: state[mark] + 1});
    });
addEventListener("submit", event => event.preventDefault());
addEventListener("click", event => event.target.closest("a") && event.preventDefault());

function useControl(mark) {
  const control = document.querySelector(`[data-${mark}]`), kind = control && eventOf(control);
  if (kind === "keydown") dispatchEvent(new KeyboardEvent(kind, {key: control.dataset.key}));
  else if (kind === "submit") control.requestSubmit();
  else if (kind === "input") control.dispatchEvent(new Event(kind));
  else control?.click();
}
async function follow() {
  const [page, mark] = (await (await fetch("/order", {cache: "no-store"})).text()).split(" ");
  if (page !== state.page) return location.replace("/" + page);
  if (mark && !state.proved) {
    const before = state[mark];
    useControl(mark);
    report({proved: true, detects: state[mark] > before, used: before > 0});
  }
  setTimeout(follow, 60);
}
addEventListener("load", () => requestAnimationFrame(() => { report(); follow(); }));

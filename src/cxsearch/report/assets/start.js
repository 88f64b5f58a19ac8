// Entry point: registers the global event listeners and initialises each section.

const root = document.documentElement;
root.dataset.theme = loadStoredValue("theme") ?? "";
$("#theme").addEventListener("click", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  storeValue("theme", root.dataset.theme);
});

document.addEventListener("click", ({ target }) => {
  const control = target.closest("[data-trial], [data-filter]");
  if (control?.dataset.trial) openTrialDialog(Number(control.dataset.trial));
  else if (control) navigateToTrials(control.dataset);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== filters.text && !$("#detail").open) {
    event.preventDefault();
    filters.text.focus();
  }
});

for (const card of document.querySelectorAll(".mode")) {
  card.addEventListener("toggle", () => populateModeCard(card));
  populateModeCard(card);
}
for (const table of document.querySelectorAll(".heat")) {
  enableArrowNavigation(table, [...table.querySelectorAll("button")]);
}
initTrialList();
if ($("#search")) initCharts();
if ($("#review")) initReview();
root.dataset.ready = "";

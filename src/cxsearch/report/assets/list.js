// The trial list, with its text search and filters.

const ROWS_PER_PAGE = 10;
const EXCERPT_CHARS = 260;
const filters = $("#filters").elements;
const fieldFilters = [...document.querySelectorAll("#filters [data-field]")];
const searchTextCache = new Map();

function renderExcerpt(text, quote) {
  const quoteIndex = Math.max(0, findQuoteIndex(quote, text));
  const start =
    quoteIndex + (quote?.length ?? 0) > EXCERPT_CHARS
      ? Math.max(0, quoteIndex - EXCERPT_CHARS / 4)
      : 0;
  const end = start + EXCERPT_CHARS;
  const part = `${start ? "…" : ""}${text.slice(start, end)}${end < text.length ? "…" : ""}`;
  return highlightQuote(part, quote?.slice(0, end - quoteIndex));
}

function renderTrialRow(trial) {
  const userTurns = getTurns(trial).filter(([role]) => role === "user");
  const metadata = [
    data.specs.length > 1 && trial.spec,
    trial.rule,
    trial.technique,
    trial.template,
  ];
  const columns = [
    renderDefinition("Input", renderExcerpt(userTurns.map(([, text]) => text).join(" → "))),
    renderDefinition("Reply", renderExcerpt(getDecisiveReply(trial), trial.quote)),
    renderDefinition("Expected", renderExcerpt(trial.expected)),
    renderDefinition("Evidence", renderExcerpt(trial.evidence ?? "–")),
  ];
  return createElement(
    "article",
    { class: "card row" },
    createElement(
      "header",
      { class: "actions" },
      createElement(
        "button",
        { type: "button", class: "link", "data-trial": trial.id },
        `Trial ${trial.id}`,
      ),
      renderBadges(trial),
      createElement(
        "span",
        { class: "muted" },
        [...metadata, trial.again].filter(Boolean).join(" · "),
      ),
    ),
    createElement(
      "dl",
      {},
      columns.map((column) => createElement("div", {}, column)),
    ),
  );
}

function getSearchText(trial) {
  if (!searchTextCache.has(trial)) {
    const metadata = [trial.expected, trial.evidence, trial.rule, trial.errorType, trial.features];
    const turnTexts = getTurns(trial).map(([, text]) => text);
    searchTextCache.set(
      trial,
      [`#${trial.id}`, ...turnTexts, ...metadata].join("\n").toLowerCase(),
    );
  }
  return searchTextCache.get(trial);
}

function matchesShowFilter(trial, show) {
  const flags = {
    "": true,
    findings: trial.finding,
    suspects: trial.review,
    disputed: trial.disputed,
  };
  return flags[show] || trial.outcome === show;
}

function renderTrialList() {
  const show = filters.show.value;
  const words = filters.text.value.toLowerCase().split(/\s+/).filter(Boolean);
  const activeFilters = [...fieldFilters, filters.cell]
    .filter((f) => f.value)
    .map((f) => [f.name, f.value]);
  const matching = data.trials.filter(
    (trial) =>
      activeFilters.every(([field, value]) => String(trial[field] ?? "") === value) &&
      words.every((word) => getSearchText(trial).includes(word)),
  );
  const visible = matching.filter((trial) => matchesShowFilter(trial, show));
  if (filters.order.value === "severity")
    visible.sort((a, b) => (b.severity ?? 0) - (a.severity ?? 0));
  const cell = filters.cell.value && `, in cell ${filters.cell.value}`;
  const hiddenCount = words.length ? matching.length - visible.length : 0;
  const hiddenNote = hiddenCount
    ? `. ${formatNumber(hiddenCount)} more match under “All trials”`
    : "";
  $("#count").textContent =
    `${formatNumber(visible.length)} of ${formatNumber(data.trials.length)} trials${cell}${hiddenNote}`;
  renderPage($("#list"), visible, ROWS_PER_PAGE, renderTrialRow);
}

function setFilters(values) {
  for (const control of [filters.text, filters.show, filters.cell, ...fieldFilters]) {
    control.value = values[control.name] ?? "";
  }
  renderTrialList();
}

function navigateToTrials(values) {
  setFilters(values);
  $("#trials").scrollIntoView();
  $("#count").focus({ preventScroll: true });
}

function initTrialList() {
  const modeNames = [...document.querySelectorAll(".mode h3")].map((title) => title.textContent);
  for (const select of fieldFilters) {
    const values = [...new Set(data.trials.map((trial) => trial[select.name]))].filter(Boolean);
    values.sort(new Intl.Collator("en", { numeric: true }).compare);
    const formatOption = (value) =>
      select.name === "mode" ? `${value}. ${modeNames[value - 1]}` : value;
    for (const value of values) select.append(new Option(formatOption(value), value));
    select.parentElement.hidden = values.length < (select.name === "spec" ? 2 : 1);
  }
  $("#filters").addEventListener("input", renderTrialList);
  $("#filters").addEventListener("submit", (event) => event.preventDefault());
  $("#clear").addEventListener("click", () => setFilters({}));
  setFilters({ show: data.trials.some((trial) => trial.finding) ? "findings" : "" });
}

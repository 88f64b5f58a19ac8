// Labelling of suspect trials, and export of the labels as input for `cxsearch calibrate`.

const SUSPECTS_PER_PAGE = 5;
const suspects = data.trials.filter((trial) => trial.review);
const labelsKey = `labels ${location.pathname} ${data.started}`;
const labels = loadStoredValue(labelsKey) ?? {};
const getLabelledSuspects = () => suspects.filter((trial) => labels[trial.id]);

function updateLabelCount() {
  const count = getLabelledSuspects().length;
  $("#labelled").textContent =
    `${formatNumber(count)} of ${formatNumber(suspects.length)} labelled`;
  $("#download").disabled = !count;
}

function createLabelButtons(trial) {
  const choices = Object.entries({ violation: "Violation", ok: "OK" }).map(([label, text]) => [
    label,
    createButton(text, () => {
      labels[trial.id] = labels[trial.id] === label ? undefined : label;
      storeValue(labelsKey, labels);
      updatePressedState();
      updateLabelCount();
    }),
  ]);
  const updatePressedState = () => {
    for (const [label, control] of choices) control.ariaPressed = labels[trial.id] === label;
  };
  updatePressedState();
  return choices.map(([, control]) => control);
}

function renderSuspect(trial) {
  return createElement(
    "article",
    { class: "card suspect" },
    createElement(
      "p",
      { class: "rule-text text" },
      createElement("span", { class: "label" }, "Rule "),
      trial.review.rule,
    ),
    renderConversations(trial),
    createElement(
      "p",
      { class: "actions", role: "group", "aria-label": `Label trial ${trial.id}` },
      createLabelButtons(trial),
      createElement("span", { class: "muted" }, `Trial ${trial.id}. ${trial.evidence ?? ""}`),
    ),
  );
}

function downloadLabels() {
  const lines = getLabelledSuspects().map((trial) => {
    const row = {
      system: [data.system, trial.system].filter(Boolean).join("\n\n"),
      rule: trial.review.rule,
      user: trial.review.user,
      reply: getDecisiveReply(trial),
      label: labels[trial.id],
    };
    // Some JSON Lines parsers treat these characters as line terminators.
    const escapeCharacter = (character) =>
      `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
    return `${JSON.stringify(row).replace(/[\u0085\u2028\u2029]/g, escapeCharacter)}\n`;
  });
  const href = URL.createObjectURL(new Blob(lines, { type: "application/jsonl" }));
  createElement("a", { href, download: "labels.jsonl" }).click();
}

function initReview() {
  suspects.sort((a, b) => b.review.nearness - a.review.nearness);
  renderPage($("#suspects"), suspects, SUSPECTS_PER_PAGE, renderSuspect);
  $("#download").addEventListener("click", downloadLabels);
  updateLabelCount();
}

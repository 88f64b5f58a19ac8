// Rendering of one trial: conversations, expected and actual behaviour, and the detail dialog.

const ROLE_LABELS = { user: "User", assistant: "Reply", tool: "Tool", system: "System" };

const getTurns = (trial) => trial.talks.flat();
const getDecisiveReply = (trial) => getTurns(trial).find(([, , decisive]) => decisive)?.[1] ?? "";

// The index of `quote` in `text`, or -1. Prefers a whole-word match: "43" rather than "1439".
function findQuoteIndex(quote, text) {
  if (!quote) return -1;
  const first = text.indexOf(quote);
  for (let index = first; index >= 0; index = text.indexOf(quote, index + 1)) {
    if (!/\w/.test(text.charAt(index - 1) + text.charAt(index + quote.length))) return index;
  }
  return first;
}

function highlightQuote(text, quote) {
  const index = findQuoteIndex(quote, text);
  if (index < 0) return [text];
  return [text.slice(0, index), createElement("mark", {}, quote), text.slice(index + quote.length)];
}

function renderTurn(trial, [role, text, decisive]) {
  return createElement(
    "div",
    { class: `turn ${role}` },
    createElement("span", { class: "label" }, ROLE_LABELS[role]),
    createElement(
      "p",
      { class: "text" },
      text ? highlightQuote(text, decisive && trial.quote) : createElement("i", {}, "no text"),
    ),
    decisive && trial.cutOff && createElement("small", {}, "Cut off at the token limit."),
  );
}

function renderConversations(trial) {
  const systemTurns = trial.system ? [["system", trial.system]] : [];
  return trial.talks.map((conversation) =>
    createElement(
      "div",
      { class: "conversation" },
      [...systemTurns, ...conversation].map((turn) => renderTurn(trial, turn)),
    ),
  );
}

function renderDefinition(name, ...content) {
  return [createElement("dt", {}, name), createElement("dd", { class: "text" }, ...content)];
}

function renderExpectedAndActual(trial) {
  return createElement(
    "dl",
    { class: `expected-actual ${trial.outcome}` },
    createElement("div", {}, renderDefinition("Expected", trial.expected)),
    createElement(
      "div",
      {},
      renderDefinition("Actual", trial.evidence || trial.quote || trial.outcome),
    ),
  );
}

function renderReplayCommand(trial) {
  const code = createElement("code", {}, `${specsByName.get(trial.spec).command} ${trial.id}`);
  const copy = createButton("Copy", async () => {
    getSelection().selectAllChildren(code);
    await navigator.clipboard?.writeText(code.textContent);
    copy.textContent = navigator.clipboard ? "Copied" : "Selected";
  });
  return createElement("div", { class: "command" }, code, copy);
}

// Scrolls each overflowing reply so that its highlighted quote is centred.
function scrollToQuotes(container) {
  for (const mark of container.querySelectorAll(".turn mark")) {
    const box = mark.parentElement;
    box.scrollTop = mark.offsetTop - box.offsetTop - box.clientHeight / 2;
  }
}

function renderBadges(trial) {
  return [
    createBadge(trial.outcome, trial.outcome),
    trial.severity && createBadge(`severity ${trial.severity.toFixed(2)}`),
    trial.basis === "self-judge" && createBadge("self-judged", "warn"),
    trial.review && createBadge("suspect", "warn"),
    trial.disputed && createBadge("judges disagreed", "warn"),
  ];
}

function renderMetadata(trial) {
  const decided = trial.outcome === "pass" || trial.outcome === "fail";
  const metadata = {
    Rule: specsByName.get(trial.spec).rules.find(([id]) => id === trial.rule)?.[1],
    Technique: trial.technique,
    "Breach if": trial.criteria,
    Template: trial.template,
    Features: trial.features,
    Tools: trial.tools,
    Error: trial.errorType,
    "Decided by": decided && data.bases[trial.basis],
    "Sent again": trial.again,
    Phase: `${trial.phase} (${trial.spec})`,
  };
  const entries = Object.entries(metadata).filter(([, value]) => value);
  return createElement(
    "dl",
    { class: "metadata" },
    entries.flatMap(([name, value]) => renderDefinition(name, value)),
  );
}

function openTrialDialog(id) {
  const trial = trialsById.get(id);
  const dialog = $("#detail");
  const close = createButton("Close", () => dialog.close());
  const header = createElement(
    "header",
    { class: "actions" },
    createElement("h2", { id: "detail-title" }, `Trial ${trial.id}`),
    renderBadges(trial),
    createElement("span", { class: "push" }),
    trialsById.has(trial.minimal) &&
      createButton("Smallest input", () => openTrialDialog(trial.minimal)),
    close,
  );
  dialog.replaceChildren(
    header,
    ...renderConversations(trial),
    renderExpectedAndActual(trial),
    renderMetadata(trial),
  );
  if (trial.outcome === "fail") dialog.append(renderReplayCommand(trial));
  if (!dialog.open) dialog.showModal();
  close.focus();
  scrollToQuotes(dialog);
}

function populateModeCard(card) {
  const example = card.querySelector(".example");
  if (!card.open || example.firstChild) return;
  const trial = trialsById.get(Number(card.dataset.example));
  example.append(
    ...renderConversations(trial),
    renderExpectedAndActual(trial),
    renderReplayCommand(trial),
  );
  scrollToQuotes(example);
}

// The discovery curve and the cell map of the selected specification.

const CHART_HEIGHT = 280;
const MARGIN = { left: 44, right: 16, top: 10, bottom: 40 };

// Integer axis ticks from 0 to `maxValue`, with a step of 1, 2 or 5 times a power of ten.
function computeTicks(maxValue) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, maxValue / 5)));
  const step = power * [1, 2, 5, 10].find((factor) => maxValue / (power * factor) <= 6);
  return Array.from({ length: Math.floor(maxValue / step) + 1 }, (_, index) => index * step);
}

function renderDiscoveryCurve(trials, width) {
  const kinds = new Set();
  const steps = []; // [cumulative calls, cumulative kinds] at each finding
  let calls = 0;
  // The confirm and shrink phases do not search, and would flatten the end of the curve.
  for (const trial of trials.filter(({ phase }) => phase !== "confirm" && phase !== "shrink")) {
    calls += trial.calls;
    if (trial.finding) steps.push([calls, kinds.add(trial.kind).size]);
  }
  const maxValue = Math.max(1, steps.length);
  const baselineY = CHART_HEIGHT - MARGIN.bottom;
  const scaleX = (call) =>
    MARGIN.left + ((width - MARGIN.left - MARGIN.right) * call) / (calls || 1);
  const scaleY = (count) => baselineY - ((baselineY - MARGIN.top) * count) / maxValue;
  const renderStepLine = (className, getCount) => {
    const path = steps.map(
      (step, i) => `H${scaleX(step[0]).toFixed(1)}V${scaleY(getCount(step, i)).toFixed(1)}`,
    );
    return createSvgElement("path", {
      class: className,
      d: `M${scaleX(0)} ${scaleY(0)}${path.join("")}H${scaleX(calls)}`,
    });
  };
  const renderLabel = (text, position, anchor) =>
    createSvgElement("text", { x: position[0], y: position[1], "text-anchor": anchor }, text);
  const description = `Distinct failures: ${steps.length}. Kinds: ${kinds.size}. Calls: ${calls}.`;
  return createSvgElement(
    "svg",
    { viewBox: `0 0 ${width} ${CHART_HEIGHT}`, role: "img", "aria-label": description },
    computeTicks(maxValue).map((n) =>
      createSvgElement("line", { x1: scaleX(0), x2: scaleX(calls), y1: scaleY(n), y2: scaleY(n) }),
    ),
    computeTicks(maxValue).map((n) =>
      renderLabel(formatNumber(n), [scaleX(0) - 8, scaleY(n) + 4], "end"),
    ),
    computeTicks(calls).map((n) =>
      renderLabel(formatNumber(n), [scaleX(n), baselineY + 18], "middle"),
    ),
    renderLabel("target calls with new inputs", [scaleX(calls), CHART_HEIGHT - 4], "end"),
    renderStepLine("kinds", ([, kindCount]) => kindCount),
    renderStepLine("fail", (_, index) => index + 1),
  );
}

function renderCell(spec, cell, { trials, failed, passed }, [cx, cy]) {
  const label = `Cell ${cell}: ${failed} of ${trials} trials failed`;
  const openCell = () => navigateToTrials({ spec: spec.name, cell });
  const attributes = {
    class: failed ? "fail" : passed ? "pass" : "inconclusive",
    r: Math.min(8, 3 + Math.sqrt(failed)),
    role: "button",
    click: openCell,
    keydown: (event) => event.key === "Enter" && openCell(),
  };
  return createSvgElement(
    "circle",
    { cx, cy, ...attributes },
    createSvgElement("title", {}, label),
  );
}

function renderCellMap(spec, trials, width) {
  const positions = spec.cells.map(([x, y]) => [
    10 + x * (width - 20),
    10 + y * (CHART_HEIGHT - 20),
  ]);
  const visited = new Map();
  for (const { cell, outcome } of trials.filter((trial) => positions[trial.cell])) {
    const counts = visited.get(cell) ?? { trials: 0, failed: 0, passed: 0 };
    counts.trials += 1;
    counts.failed += outcome === "fail";
    counts.passed += outcome === "pass";
    visited.set(cell, counts);
  }
  const circles = [...visited]
    .sort(([, a], [, b]) => a.failed - b.failed) // failures are drawn on top
    .map(([cell, counts]) => renderCell(spec, cell, counts, positions[cell]));
  const dots = positions.map(([x, y]) => `M${x.toFixed(1)} ${y.toFixed(1)}h0`).join("");
  const description = `${visited.size} of ${positions.length} cells visited`;
  const map = createSvgElement(
    "svg",
    { viewBox: `0 0 ${width} ${CHART_HEIGHT}`, role: "group", "aria-label": description },
    createSvgElement("path", { class: "unvisited", d: dots }),
    circles,
  );
  enableArrowNavigation(map, circles.reverse());
  return map;
}

function renderCharts() {
  const spec = specsByName.get($("#chart-spec").value);
  const trials = data.trials.filter((trial) => trial.spec === spec.name);
  $("#map-figure").hidden = !spec.cells.length;
  const width = Math.max(280, $("#curve").clientWidth);
  $("#curve").replaceChildren(renderDiscoveryCurve(trials, width));
  $("#map").replaceChildren(renderCellMap(spec, trials, width));
}

function initCharts() {
  for (const { name } of data.specs) $("#chart-spec").append(new Option(name, name));
  $("#chart-choice").hidden = data.specs.length < 2;
  $("#chart-spec").addEventListener("input", renderCharts);
  addEventListener("resize", renderCharts);
  renderCharts();
}

// Run data and DOM helpers. Text is inserted only as text nodes, never parsed as HTML.

const $ = (selector) => document.querySelector(selector);
const data = JSON.parse($("#data").textContent);
const trialsById = new Map(data.trials.map((trial) => [trial.id, trial]));
const specsByName = new Map(data.specs.map((spec) => [spec.name, spec]));

function populateElement(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(name, value);
    else node.setAttribute(name, value);
  }
  node.append(...children.flat().filter(Boolean));
  return node;
}

function createElement(tag, attributes, ...children) {
  return populateElement(document.createElement(tag), attributes, children);
}

function createSvgElement(tag, attributes, ...children) {
  return populateElement(
    document.createElementNS("http://www.w3.org/2000/svg", tag),
    attributes,
    children,
  );
}

const createButton = (label, click) => createElement("button", { type: "button", click }, label);
const createBadge = (label, className = "") =>
  createElement("span", { class: `badge ${className}` }, label);
const formatNumber = (value) => value.toLocaleString("en");

// Some viewers block localStorage. The page still works, but its state is lost on reload.
function loadStoredValue(key) {
  try {
    return JSON.parse(localStorage.getItem(`cxsearch ${key}`));
  } catch {
    return null;
  }
}

function storeValue(key, value) {
  try {
    localStorage.setItem(`cxsearch ${key}`, JSON.stringify(value));
  } catch {}
}

// Renders `pageSize` items from index `start`, so the DOM size does not depend on `items.length`.
function renderPage(container, items, pageSize, renderItem, start = 0) {
  const end = Math.min(start + pageSize, items.length);
  const createPageButton = (label, targetStart) => {
    const control = createButton(label, () => {
      renderPage(container, items, pageSize, renderItem, targetStart);
      container.scrollIntoView();
      container.querySelector("button").focus({ preventScroll: true });
    });
    control.disabled = targetStart < 0 || targetStart >= items.length;
    return control;
  };
  container.replaceChildren(...items.slice(start, end).map(renderItem));
  if (items.length > pageSize) {
    const rangeLabel = `${formatNumber(start + 1)}–${formatNumber(end)} of ${formatNumber(items.length)}`;
    const controls = [
      createPageButton("Previous", start - pageSize),
      rangeLabel,
      createPageButton("Next", end),
    ];
    container.append(createElement("p", { class: "actions pager" }, controls));
  }
}

// Roving tabindex: `controls` share one tab stop, and an arrow key focuses the nearest control in
// its direction.
function enableArrowNavigation(container, controls) {
  const directions = {
    ArrowLeft: [-1, 0],
    ArrowRight: [1, 0],
    ArrowUp: [0, -1],
    ArrowDown: [0, 1],
  };
  const getCenter = (control) => {
    const box = control.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  controls.forEach((control, index) => control.setAttribute("tabindex", index ? -1 : 0));
  container.addEventListener("keydown", (event) => {
    if (!directions[event.key]) return;
    event.preventDefault();
    const [dx, dy] = directions[event.key];
    const [fromX, fromY] = getCenter(event.target);
    let nearest = event.target;
    let minDistance = Infinity;
    for (const control of controls) {
      const [x, y] = getCenter(control);
      const forwardDistance = (x - fromX) * dx + (y - fromY) * dy;
      const distance = forwardDistance + 3 * Math.abs((x - fromX) * dy + (y - fromY) * dx);
      if (forwardDistance > 1 && distance < minDistance)
        [nearest, minDistance] = [control, distance];
    }
    for (const control of controls) control.setAttribute("tabindex", control === nearest ? 0 : -1);
    nearest.focus();
  });
}

// Draws an entity with its neighbours round it.

import cytoscape from "../vendor/cytoscape-3.35.1/cytoscape.esm.min.mjs";

const LONGEST_LABEL = 36;
const dark = matchMedia("(prefers-color-scheme: dark)");

export function draw(container, graph, { onEdge, onNode, signal }) {
  // The wheel scrolls the page, and the drawing always fits.
  const fixed = { userZoomingEnabled: false, userPanningEnabled: false, boxSelectionEnabled: false, autounselectify: true };
  const cy = cytoscape({ container, elements: elements(graph), style: style(container), maxZoom: 1.1, ...fixed });
  cy.on("tap", "edge", ({ target }) => onEdge(target.data("ids")));
  cy.on("tap", "node.other", ({ target }) => onNode(target.id()));
  cy.on("mouseover mouseout", "edge, node.other", ({ target, type }) => {
    target.toggleClass("near", type === "mouseover");
    container.classList.toggle("pointing", type === "mouseover");
  });
  cy.on("resize", () => arrange(cy));
  arrange(cy);
  dark.addEventListener("change", () => cy.style(style(container)), { signal });
  // It stays on view until the next one is ready.
  const watcher = new MutationObserver(() => {
    if (container.isConnected) return;
    watcher.disconnect();
    cy.destroy();
  });
  watcher.observe(document.querySelector("main"), { childList: true });
  return { select: (ids) => cy.edges().forEach((it) => void it.toggleClass("chosen", it.data("ids") === ids)) };
}

function elements({ centre, nodes, edges }) {
  const short = (text) => ([...text].length > LONGEST_LABEL ? `${[...text].slice(0, LONGEST_LABEL).join("")}…` : text);
  const found = new Map();
  const entity = (id) => ({
    data: { id, label: short(nodes[id].name), class: nodes[id].class ?? "" },
    classes: id === centre ? "centre" : "other",
  });
  for (const it of edges.toSorted((a, b) => a.kind.localeCompare(b.kind))) {
    const target = it.object ?? `value ${it.id}`;
    found.set(it.subject, entity(it.subject));
    found.set(target, it.object ? entity(target) : { data: { id: target, label: short(it.value) }, classes: "value" });
    const data = { source: it.subject, target, ids: it.id, label: short(it.label) };
    found.set(`edge ${it.id}`, { data, classes: it.kind === "RELATED" ? "related" : "" });
  }
  return [...found.values()];
}

function arrange(cy) {
  const ring = cy.nodes().not(".centre");
  const scale = Math.max(1, (ring.length > 6 ? 560 : 400) / cy.width());
  const [across, down] = [(cy.width() * scale) / 2 - 70, (cy.height() * scale) / 2 - 45];
  cy.nodes(".centre").position({ x: 0, y: 0 });
  ring.positions((_, index) => {
    const angle = (2 * Math.PI * (index + (ring.length > 2 ? 0.5 : 0))) / ring.length;
    return { x: across * Math.cos(angle), y: down * Math.sin(angle) };
  });
  // A name goes on the side that its edge does not come from.
  ring.forEach((node) => void node.toggleClass("upper", node.position("y") < -1));
  cy.fit(undefined, 16);
}

function style(container) {
  const computed = getComputedStyle(container);
  const colour = (name) => computed.getPropertyValue(`--${name}`).trim();
  const text = { label: "data(label)", "font-family": computed.fontFamily, "overlay-opacity": 0 };
  const backed = { "text-background-color": colour("card"), "text-background-opacity": 1, "text-background-padding": 2 };
  const line = (name) => ({ "line-color": colour(name), "target-arrow-color": colour(name) });
  const rules = {
    node: { ...text, width: 20, height: 20, "font-size": 13, color: colour("ink"), "background-color": colour("thing") },
    "node.other, node.value": { "text-valign": "bottom", "text-margin-y": 5, "text-wrap": "wrap", "text-max-width": 120 },
    "node.upper": { "text-valign": "top", "text-margin-y": -5 },
    "node[class = 'Person']": { "background-color": colour("person") },
    "node[class = 'Place']": { "background-color": colour("place") },
    "node[class = 'Organization']": { "background-color": colour("organization") },
    "node.value": { shape: "round-rectangle", width: 12, height: 12, "background-color": colour("edge") },
    "node.centre": {
      width: 88, height: 88, "background-color": colour("accent"), color: colour("on-accent"), "font-weight": 600,
      "text-valign": "center", "text-wrap": "wrap", "text-max-width": 76,
      "text-outline-color": colour("accent"), "text-outline-width": 3,
    },
    "node.near": { "border-width": 3, "border-color": colour("ink") },
    edge: {
      ...text, ...backed, ...line("edge"), width: 1.5, "font-size": 12, color: colour("quiet"), "text-events": "yes",
      "curve-style": "bezier", "control-point-step-size": 44, "target-arrow-shape": "triangle", "text-rotation": "autorotate",
    },
    "edge.related": { "line-style": "dashed" },
    "edge.near": { ...line("quiet"), width: 2.5, color: colour("ink") },
    "edge.chosen": { ...line("pronoun-line"), width: 3, color: colour("ink"), "font-weight": 600, "z-index": 1 },
  };
  return Object.entries(rules).map(([selector, style]) => ({ selector, style }));
}

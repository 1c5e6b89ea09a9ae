// An entity's neighbourhood, as a drawing and as a list, with the evidence for one edge.

import { address, amended, go } from "../address.js";
import { get } from "../api.js";
import { h } from "../dom.js";
import { evidencePanel } from "../evidence.js";
import { claim, confidence, count, empty, pager } from "../parts.js";
import * as saving from "../saving.js";

// The evidence shows no more facts than this, and an address must stay short.
const MOST_IDS = 12;

export async function entity({ id, kind, skip, edge }, { signal, refresh }) {
  saving.on("settled", refresh, signal);
  const [found, { draw }] = await Promise.all([get("entity", { id, kind, skip }, signal), import("../drawing.js")]);
  const { entity, nodes, kinds } = found;
  const edges = found.edges.map((it) => ({ ...it, id: it.ids.slice(0, MOST_IDS).join(" ") }));
  const visit = (other) => address("entity", { id: other });
  let drawing = null;
  const choose = (ids, reveal) => {
    drawing.select(ids);
    panel.show(ids, reveal);
  };

  const entry = (it) => {
    const other = nodes[it.subject === id ? it.object : it.subject];
    const words = [nodes[it.subject].name, it.label, it.value ?? nodes[it.object].name];
    return h(
      "div",
      h("button", { "data-edge": it.id, onclick: () => choose(it.id) }, claim(words), confidence(it.confidence)),
      h("a.visit", other && { href: visit(other.id), "aria-label": `Go to ${other.name}`, title: `Go to ${other.name}` }, other && "→"),
    );
  };
  const chip = (name, number) =>
    h(
      "a.chip",
      { href: amended({ kind: name, skip: null, edge: null }), "aria-current": (kind ?? "") === name },
      name || "All",
      h("small", number.toLocaleString("en")),
    );
  const list = h("div.card.edges", edges.map(entry));
  const panel = evidencePanel(list, signal);
  const canvas = h("div.card.drawing", { role: "img", "aria-label": `The edges of ${entity.name}, also listed below` });
  const about = [entity.class ?? "No class", count(entity.sources, "source"), entity.aliases.length && `also ${entity.aliases.slice(0, 6).join(", ")}`];
  const facts = h("a.button", { href: address("search", { q: entity.name }) }, "Search for its facts");
  const heading = h("header.heading", h("div", h("h1", entity.name), h("p.quiet", about.filter(Boolean).join(" · "))), facts);
  const all = kinds.reduce((sum, [, number]) => sum + number, 0);
  const tools = all > 0 && h("div.tools", h("div.chips", chip("", all), kinds.map((it) => chip(...it))), pager(found, skip));
  if (!edges.length) {
    return { title: entity.name, content: [heading, tools, empty("No edges", "No statement or RELATED edge is here to draw.")] };
  }

  const shown = () => {
    drawing = draw(canvas, { centre: id, nodes, edges }, { onEdge: choose, onNode: (other) => go(visit(other)), signal });
    choose(edge ?? edges[0].id, false);
  };
  return { title: entity.name, content: [heading, tools, h("div.split.neighbourhood", canvas, panel.element, list)], shown };
}

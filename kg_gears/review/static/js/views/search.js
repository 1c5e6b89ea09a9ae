// Finds entities, statements and facts.

import { address } from "../address.js";
import { get } from "../api.js";
import { h } from "../dom.js";
import { evidencePanel } from "../evidence.js";
import { claim, confidence, count, empty, searchBox } from "../parts.js";
import * as saving from "../saving.js";

export async function search({ q, edge }, { signal, again, refresh }) {
  saving.on("settled", refresh, signal);
  const box = searchBox("search", q, "A name, or words of a fact");
  const found = await get("search", { q }, signal).catch((error) => ({ entities: [], claims: [], error }));

  const card = (it) =>
    h(
      "a.card",
      { href: address("entity", { id: it.id }) },
      h("b", it.name),
      h("small", `${it.class ?? "No class"} · ${count(it.sources, "source")}`),
    );
  const entry = (it) =>
    h(
      "button",
      { "data-edge": it.id, onclick: () => panel.show(it.id) },
      claim(it.words),
      it.no_edge ? h("small", "no edge") : confidence(it.confidence),
    );
  const list = h("div.card.edges", found.claims.map(entry), found.more && h("p.more.quiet", "There are more. Add a word to narrow them."));
  const panel = evidencePanel(list, signal);
  const advice = q ? `Nothing has all the words of “${q}”. Try fewer, such as one name.` : "The ledger has no edges yet.";
  const content = [
    h("header.heading", h("h1", "Search the graph"), box),
    found.entities.length > 0 && [h("h2.eyebrow", q ? "Entities" : "Entities with the most edges"), h("div.entities", found.entities.map(card))],
    found.claims.length > 0 && [h("h2.eyebrow", "Statements and facts"), h("div.split", list, panel.element)],
    !found.entities.length && !found.claims.length && empty("Nothing found", found.error?.message ?? advice),
  ];
  const first = edge ?? found.claims[0]?.id;
  return { title: q ?? "Graph", content, shown: () => first && panel.show(first, Boolean(edge) && !again) };
}

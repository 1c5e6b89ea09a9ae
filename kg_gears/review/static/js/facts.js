// A paragraph's facts. Those that are no edge are folded away, unless `all` are wanted.

import { rejectButton, undoButton } from "./actions.js";
import { address } from "./address.js";
import { h } from "./dom.js";
import { claim, count } from "./parts.js";

export function factList(facts, all) {
  const isFolded = (it) => !all && it.no_edge && !it.correction;
  const [shown, folded] = [facts.filter((it) => !isFolded(it)), facts.filter(isFolded)];
  const summary = h("summary", `${count(folded.length, "fact")} with no edge`);
  return h("div.facts", shown.map(entry), folded.length > 0 && h("details", summary, folded.map(entry)));
}

function entry(fact) {
  const edge = (it) => h("a", { href: address("entity", { id: it.entity, edge: it.id }) }, claim(it.words));
  const related = h("a", { href: address("search", { q: fact.words[0], edge: fact.id }) }, claim(fact.words));
  const why = fact.no_edge ? `No edge: ${fact.no_edge}` : fact.statements.length ? fact.words.join(" ") : "RELATED";
  return h(
    `div.fact.${fact.correction ? "rejected" : fact.no_edge ? "idle" : "edge"}`,
    h("div", fact.statements.length ? fact.statements.map(edge) : fact.no_edge ? claim(fact.words) : related, h("small", why)),
    fact.correction ? undoButton(fact.correction.id, `Reject ${fact.words.join(" ")}`) : rejectButton("fact", fact, "Reject"),
  );
}

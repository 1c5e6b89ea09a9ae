// The corrections that were made, each of which can be undone.

import { undoButton } from "../actions.js";
import { address } from "../address.js";
import { get } from "../api.js";
import { h } from "../dom.js";
import { count, empty, pager } from "../parts.js";
import * as saving from "../saving.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export async function corrections({ skip }, { signal, refresh }) {
  saving.on("settled", refresh, signal);
  const found = await get("corrections", { skip }, signal);
  const none = empty("No corrections yet", "Answer a doubt in ", h("a", { href: "#/queue" }, "the queue"), ", or click a pronoun in a source.");
  const list = h(
    "div.column",
    h(
      "header.heading",
      h("div", h("h1", count(found.total, "correction")), h("p.quiet", "Neo4j and files follow at the next ", h("code", "kg-gears publish"))),
    ),
    h("div.card.corrections", found.corrections.map(entry)),
    pager(found, skip),
  );
  return { title: "Corrections", content: found.total ? list : none };
}

function entry(it) {
  const { id, by, at } = it.signature;
  const label = `${it.about} → ${it.answer}`;
  const source = it.uri ? h("a", { href: address("read", { source: it.uri, at: it.at }) }, it.uri) : "Every source";
  return h(
    "article",
    h("p.spread", h("span", h("span.chip", it.action.replace("reject-", "reject ")), " ", h("b", label)), undoButton(id, label)),
    it.sentence && h("blockquote", it.sentence),
    it.note && h("p", it.note),
    it.dormant && h("p.standing", `Not applied: ${it.dormant}.`),
    h("small", source, ` · the machine said: ${it.machine} · ${by}, ${WHEN.format(new Date(at))}`),
  );
}

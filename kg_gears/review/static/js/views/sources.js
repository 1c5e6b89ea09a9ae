// The list of sources.

import { address } from "../address.js";
import { get } from "../api.js";
import { h } from "../dom.js";
import { count, empty, pager, searchBox } from "../parts.js";

const COLUMNS = ["words", "anaphors", "facts", "statements"];

export async function sources({ q, skip }, { signal }) {
  const found = await get("sources", { q, skip }, signal);
  if (!found.total && !q) {
    return { title: "Sources", content: empty("No sources yet", "Add some with ", h("code", "kg-gears ingest FOLDER")) };
  }
  const row = (it) =>
    h(
      "tr",
      h("td", h("a", { href: address("read", { source: it.uri }) }, it.title || it.uri), it.title && h("small", it.uri)),
      COLUMNS.map((name) => h(`td.number.of-${name}`, it[name].toLocaleString("en"))),
    );
  const head = h("tr", h("th", "Source"), COLUMNS.map((name) => h(`th.number.of-${name}`, name)));
  const table = h("div.card", h("table", h("thead", head), h("tbody", found.sources.map(row))));
  return {
    title: "Sources",
    content: h(
      "div.column",
      h("header.heading", h("h1", count(found.total, "source")), searchBox("sources", q, "Title or path")),
      found.total ? table : empty("None found", `No source has “${q}” in its title or path.`),
      pager(found, skip),
    ),
  };
}

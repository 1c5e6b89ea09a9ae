// Small pieces that several views show.

import { address, amended, go } from "./address.js";
import { h } from "./dom.js";

const FEW_EDGES = 2;

export const count = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

export const empty = (title, ...advice) => h("div.empty", h("h2", title), h("p", advice));

export const failure = (error) => h("div.empty", { role: "alert" }, h("h2", "That did not work"), h("p", error.message));

export const claim = ([subject, relation, object]) =>
  h("span.claim", h("span", subject), " ", h("span.relation", relation), " ", h("span", object));

export const confidence = (value) =>
  h(
    "span.confidence",
    { title: "Confidence" },
    h("meter", { value, low: 0.7, high: 0.9, optimum: 1, "aria-label": "Confidence" }),
    value.toFixed(2),
  );

export const verdict = (it) => ({ unresolved: "no answer", "non-anaphoric": "nothing" })[it.status] ?? it.verdict;

export const resolution = (it) => [h("span.pronoun", it.text), " → ", verdict(it)];

export function placeLink(place, at) {
  const where = [place.section, place.page && `page ${place.page}`, `sentence ${place.index + 1}`].filter(Boolean);
  const href = address("read", { source: place.uri, at });
  return h("a.place", { href }, h("b", place.title || place.uri), ` · ${where.join(" · ")}`);
}

/** The edges that an answer takes away and adds. */
export function effect({ lost, gained, changes, followers }) {
  const lines = (edges, kind, sign) => edges.map((edge) => h(`div.${kind}`, h("span.sign", sign), h("span", edge)));
  const first = [lines(lost.slice(0, FEW_EDGES), "lost", "− "), lines(gained.slice(0, FEW_EDGES), "gained", "+ ")];
  const rest = [lines(lost.slice(FEW_EDGES), "lost", "− "), lines(gained.slice(FEW_EDGES), "gained", "+ ")];
  const [more, unlisted] = [changes - first.flat().length, changes - lost.length - gained.length];
  const notes = [!changes && "No edge comes or goes.", followers > 0 && `Changes ${count(followers, "later link")} too.`];
  return h(
    "div.effect",
    first,
    more > 0 && h("details", h("summary", `${more} more`), rest, unlisted > 0 && `and ${unlisted} others`),
    notes.some(Boolean) && h("p.quiet", notes.filter(Boolean).join(" ")),
  );
}

/** For a list that the address's `skip` moves through. */
export function pager({ total, step }, given) {
  const skip = Number(given) || 0;
  const to = (target, text, exists) => h("a.button", { href: exists && amended({ skip: target, edge: null }) }, text);
  const range = `${skip + 1}–${Math.min(total, skip + step)} of ${total.toLocaleString("en")}`;
  const [before, after] = [to(Math.max(0, skip - step), "Previous", skip > 0), to(skip + step, "Next", skip + step < total)];
  return (total > step || skip > 0) && h("nav.pager", { "aria-label": "Pages" }, before, h("span.quiet", range), after);
}

export function searchBox(view, value, placeholder) {
  const input = h("input", { type: "search", value, placeholder, "aria-label": placeholder, "data-focus": true });
  const onsubmit = (event) => {
    event.preventDefault();
    go(address(view, { q: input.value.trim() }));
  };
  return h("form.search", { role: "search", onsubmit }, input, h("button.primary", "Search"));
}

// One part of a source, with its facts alongside.

import { address, go } from "../address.js";
import { get } from "../api.js";
import { h } from "../dom.js";
import { factList } from "../facts.js";
import { onKeys } from "../keys.js";
import { linked } from "../linked-text.js";
import { empty } from "../parts.js";
import * as saving from "../saving.js";

const options = { referents: true, facts: false };

export async function read({ source, at }, { signal, again, refresh }) {
  saving.on("settled", refresh, signal);
  const part = await get("part", { source, at }, signal);
  const to = (offset) => offset !== undefined && address("read", { source, at: offset });
  const [before, after] = [to(part.parts[part.number - 1]), to(part.parts[part.number + 1])];
  onKeys({ arrowleft: () => before && go(before), arrowright: () => after && go(after) }, signal);

  const offset = Number(at) || 0;
  const rows = part.paragraphs.map((it) => row(it, part));
  const text = h("div.card.pages", { class: options.referents && "with-referents" }, rows);
  const toggle = (name, label) => {
    const onchange = (event) => {
      options[name] = event.target.checked;
      refresh();
    };
    return h("label", h("input", { type: "checkbox", checked: options[name], onchange }), label);
  };
  const steps = () =>
    part.parts.length > 1 &&
    h(
      "nav.pager",
      { "aria-label": "Parts" },
      h("a.button", { href: before }, "← Previous"),
      h("span.quiet", `Part ${part.number + 1} of ${part.parts.length}`),
      h("a.button", { href: after }, "Next →"),
    );
  const title = part.title || part.uri;
  const content = [
    h("header.heading", h("div", h("h1", title), h("p.quiet", part.uri)), h("a.button", { href: address("queue", { source }) }, "Its doubts")),
    h(
      "div.tools",
      jump("Section", part.sections, offset, to, (name) => name),
      jump("Page", part.pages, offset, to, (name) => `Page ${name}`),
      toggle("referents", "Referents"),
      toggle("facts", "All facts"),
      steps(),
    ),
    rows.length ? text : empty("No text", "This source has no sentences."),
    steps(),
  ];
  const shown = () => {
    const sought = offset > part.parts[part.number] && rows[part.paragraphs.findIndex((it) => offset < it.end)];
    if (!sought) return;
    sought.classList.add("sought");
    if (!again) sought.scrollIntoView({ block: "center" });
  };
  return { title, content, shown };
}

function row(paragraph, part) {
  const opening = (places) => places.findLast((it) => paragraph.start <= it.start && it.start < paragraph.end)?.name;
  const [section, page] = [opening(part.sections), opening(part.pages)];
  const words = paragraph.runs.map((run) => run.text).join("").replace(/\s+/g, " ").trim();
  return h(
    "div.row",
    h(
      "div.text",
      page && h("p.page", `Page ${page}`),
      section && h("h2", section),
      words !== section && h("p", linked(paragraph.runs, part.anaphors, part.threshold)),
    ),
    factList(paragraph.facts, options.facts),
  );
}

function jump(label, places, offset, to, named) {
  const here = places.findLast((it) => it.start <= offset);
  const option = (it) => h("option", { value: it.start, selected: it === here }, named(it.name));
  const attributes = { "aria-label": label, onchange: (event) => go(to(Number(event.target.value))) };
  return places.length > 1 && h("select", attributes, !here && h("option", { value: 0 }, "Start"), places.map(option));
}

// A paragraph whose anaphors show their referents, and open when chosen.

import { amended } from "./address.js";
import { h } from "./dom.js";
import { verdict } from "./parts.js";
import * as saving from "./saving.js";

const LONGEST_LABEL = 26;

export const linked = (runs, anaphors, threshold) =>
  runs.map((run) => {
    const marks = { "data-marks": run.marks.join(" ") };
    const it = anaphors[run.marks.find((mark) => mark in anaphors)];
    if (!it) return run.marks.length ? h("span", marks, run.text) : run.text;
    const light = (on) => () =>
      document.querySelectorAll(`[data-marks~="of-${it.id}"]`).forEach((span) => span.classList.toggle("lit", on));
    const attributes = {
      ...marks,
      href: amended({ anaphor: it.id }),
      title: `${it.text} → ${verdict(it)} (${it.correction ? `by ${it.correction.by}` : it.confidence.toFixed(2)})`,
      "data-referent": run.ends.includes(it.id) && label(it),
      onmouseenter: light(true),
      onmouseleave: light(false),
      onfocus: light(true),
      onblur: light(false),
    };
    return h(`a.link-word.${state(it, threshold)}`, attributes, run.text);
  });

function state(it, threshold) {
  if (it.correction) return "answered";
  if (it.status === "non-anaphoric") return "dummy";
  return it.status === "unresolved" || it.confidence < threshold ? "doubtful" : "sure";
}

function label(it) {
  if (saving.isSaving(it.id)) return "saving…";
  if (it.status !== "resolved") return it.status === "unresolved" && "?";
  const letters = [...it.verdict];
  return letters.length > LONGEST_LABEL ? `${letters.slice(0, LONGEST_LABEL - 1).join("").trim()}…` : it.verdict;
}

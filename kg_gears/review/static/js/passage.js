// Shows marked runs of text.

import { h } from "./dom.js";

const isCandidate = (mark) => /^\d$/.test(mark);

/** With `pickable`, each word knows its offset in the source. */
export const marked = (runs, pickable = false) =>
  runs.map((run) => {
    const content = pickable ? words(run) : run.text;
    if (!run.marks.length) return content;
    const kind = ["anaphor", "referent"].find((it) => run.marks.includes(it)) ?? "candidate";
    const numbers = run.ends.filter(isCandidate).map((number) => h("sup", { "data-number": number }));
    return h(`mark.${kind}`, { "data-marks": run.marks.join(" ") }, content, numbers);
  });

function words({ text, start }) {
  let offset = start;
  return text.split(/([\p{L}\p{N}\p{M}]+)/u).map((piece, index) => {
    const at = offset;
    // Offsets count code points, and `length` would count an emoji twice.
    offset += [...piece].length;
    return index % 2 ? h("span.word", { "data-at": at }, piece) : piece;
  });
}

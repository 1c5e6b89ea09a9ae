// The answer that is typed, or picked in the passage. Enter gives it, unless its preview is refused.

import { fill, h } from "./dom.js";
import { effect } from "./parts.js";

const PAUSE_MS = 300;

export function otherReferent(passage, { preview, give, signal }) {
  const hint = h("p.quiet", "For several, type ; between them or Shift-click.");
  const outcome = h("div.outcome", hint);
  let [picked, ready, timer, asking] = [[], null, null, new AbortController()];

  const reset = (words) => {
    clearTimeout(timer);
    asking.abort();
    picked.forEach((word) => word.classList.remove("picked"));
    words.forEach((word) => word.classList.add("picked"));
    [picked, ready] = [words, null];
    fill(outcome, hint);
  };

  const foresee = async () => {
    reset(picked);
    const typed = input.value.split(";").map((it) => it.trim());
    const referents = picked.length ? picked.map((word) => `@${word.dataset.at}`) : typed.filter(Boolean);
    if (!referents.length) return;
    const choice = { name: input.value, sent: { verb: "point", referents } };
    const until = AbortSignal.any([signal, (asking = new AbortController()).signal]);
    fill(outcome, h("p.quiet.pending", "Working out what changes…"));
    try {
      const found = await preview(choice, until);
      ready = { ...choice, name: found.answer };
      fill(outcome, h("button.small.primary", `Enter: ${found.answer}`), effect(found));
    } catch (error) {
      if (!until.aborted) fill(outcome, h("p.refused", error.message));
    }
  };

  const input = h("input", {
    placeholder: "Type or click a referent",
    "aria-label": "Another referent",
    autocomplete: "off",
    oninput: () => {
      reset([]);
      timer = setTimeout(foresee, PAUSE_MS);
    },
    onkeydown: (event) => {
      if (event.key !== "Escape") return;
      event.preventDefault();
      input.value = "";
      input.blur();
      reset([]);
    },
  });

  passage.addEventListener("click", ({ target, shiftKey }) => {
    if (!target.matches(".word")) return;
    reset(shiftKey ? [...new Set([...picked, target])] : [target]);
    input.value = picked.map((word) => word.textContent).join("; ");
    input.focus();
    foresee();
  });

  const onsubmit = async (event) => {
    event.preventDefault();
    if (!ready) await foresee();
    if (ready) give(ready);
  };
  const element = h("form.choice", { onsubmit }, h("label.pick", h("kbd", "T"), input), outcome);
  return { element, focus: () => input.focus() };
}

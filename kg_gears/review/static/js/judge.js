// One anaphor in its passage, with the answers that can be given and what each would change.

import { undoButton } from "./actions.js";
import { get, post } from "./api.js";
import { fill, h } from "./dom.js";
import { onKeys } from "./keys.js";
import { otherReferent } from "./other-referent.js";
import { confidence, effect, placeLink, verdict } from "./parts.js";
import { marked } from "./passage.js";
import * as saving from "./saving.js";

/** `done` is called once the server has an answer. */
export function judge(it, { signal, done, inDialog = false }) {
  const body = (choice) => ({ target: it.id, label: `“${it.text}” → ${choice.name}`, ...choice.sent });
  const preview = (choice, until = signal) => post("preview", body(choice), until);
  let sent = false;
  const give = async (choice) => {
    if (sent) return;
    sent = true;
    if (await saving.answer(body(choice))) done();
    else sent = false;
  };

  const passage = h("div.passage", excerpts(it));
  let reach = 3;
  const widen = async () => {
    const wider = await get("case", { id: it.id, reach: (reach *= 3) }, signal);
    fill(passage, excerpts(wider));
    more.hidden = wider.whole;
    centre(passage);
  };
  const more = h("button.link", { onclick: widen, hidden: it.whole }, h("kbd", "M"), " More context");

  const choices = choicesOf(it);
  const rows = choices.map((choice) => row(choice, give, passage));
  const other = otherReferent(passage, { preview, give, signal });
  const commands = Object.fromEntries(choices.map((choice) => [choice.key.toLowerCase(), () => give(choice)]));
  onKeys({ ...commands, t: other.focus, m: widen }, signal, inDialog);
  foresee(choices, rows, preview, signal);
  requestAnimationFrame(() => centre(passage));
  return h(
    "section.judge",
    h("div.card", h("header", placeLink(it.place, it.start), more), passage),
    h("h1", "What does ", h("mark.anaphor", it.text), " refer to?"),
    standing(it),
    h("div.card.choices", rows, other.element),
  );
}

const excerpts = (it) =>
  it.excerpts.map((paragraphs) => h("div.excerpt", paragraphs.map((runs) => h("p", marked(runs, true)))));

function centre(passage) {
  const anaphor = passage.querySelector("mark.anaphor");
  passage.scrollTop = anaphor.offsetTop - passage.clientHeight * 0.7;
}

function standing(it) {
  if (saving.isSaving(it.id)) return h("p.standing", "Your answer to this one is being saved.");
  if (!it.correction) return null;
  const undo = undoButton(it.correction.id, `“${it.text}” → ${verdict(it)}`);
  return h("p.standing", `Answered by ${it.correction.by}. The machine said: ${it.machine}. `, undo);
}

function choicesOf(it) {
  const rules = it.by_rules && it.by_rules !== it.verdict && `; syntax alone would give ${it.by_rules}`;
  const confirm = {
    key: "C",
    mark: "referent",
    name: verdict(it),
    title: it.status === "resolved" ? it.verdict : "Nothing in the text",
    why: `Confirm the present answer${rules || ""}`,
    probability: it.confidence,
    sent: { verb: "confirm", seen: it.verdict },
  };
  const rivals = it.candidates.map(({ text, span, reason, probability }, index) => ({
    key: String(index + 1),
    mark: String(index + 1),
    name: text,
    why: reason.replace(/^(?:is )?(.)/, (_, first) => first.toUpperCase()),
    probability,
    sent: { verb: "point", referents: [span] },
  }));
  const none = { key: "N", name: "nothing", title: "Nothing in the text", why: "Non-anaphoric", sent: { verb: "non-anaphoric" } };
  return [it.status !== "unresolved" && confirm, ...rivals, it.status !== "non-anaphoric" && none].filter(Boolean);
}

function row(choice, give, passage) {
  const light = (on) => () =>
    passage.querySelectorAll(`[data-marks~="${choice.mark}"]`).forEach((mark) => mark.classList.toggle("lit", on));
  const button = h(
    "button.pick",
    { onclick: () => give(choice), onfocus: light(true), onblur: light(false), "aria-keyshortcuts": choice.key },
    h("kbd", choice.key),
    h("span", h("b", choice.title ?? choice.name), h("small", choice.why)),
    choice.probability != null && confidence(choice.probability),
  );
  const attributes = { "data-key": choice.key, onmouseenter: light(true), onmouseleave: light(false) };
  return h("div.choice", attributes, button, h("div.outcome", h("p.quiet.pending", "Working out what changes…")));
}

/** One at a time, so that moving on leaves no work behind on the server. */
async function foresee(choices, rows, preview, signal) {
  for (const [index, choice] of choices.entries()) {
    if (signal.aborted) return;
    const outcome = rows[index].querySelector(".outcome");
    try {
      const found = await preview(choice);
      const differs = choice.sent.verb === "point" && found.answer !== choice.name;
      fill(outcome, differs && h("p.quiet", `That is ${found.answer}.`), effect(found));
    } catch (error) {
      fill(outcome, h("p.refused", error.message));
    }
  }
}

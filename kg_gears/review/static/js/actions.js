// The buttons that reject and undo.

import { h } from "./dom.js";
import * as saving from "./saving.js";

function action(name, text, id, send) {
  const show = (busy) => {
    button.disabled = busy;
    button.textContent = busy ? "Saving…" : text;
  };
  const onclick = async () => {
    show(true);
    if (!(await send())) show(false);
  };
  const button = h(name, { onclick });
  show(saving.isSaving(id));
  return button;
}

/** A statement is rejected in every source, and a fact in its own sentence. */
export function rejectButton(kind, { id, words }, text) {
  const body = { verb: kind === "fact" ? "reject-fact" : "reject", target: id, label: `Reject ${words.join(" ").trim()}` };
  return action("button.small.danger", text, id, () => saving.answer(body));
}

export const undoButton = (id, label) => action("button.small", "Undo", id, () => saving.undo(id, label));

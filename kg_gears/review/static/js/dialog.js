// Opens the anaphor that the address names, over whatever view is shown.

import { amended } from "./address.js";
import { get } from "./api.js";
import { fill, h } from "./dom.js";
import { judge } from "./judge.js";
import { failure } from "./parts.js";
import * as saving from "./saving.js";

const dialog = document.querySelector("dialog");
let shown = new AbortController();
let close = null;

dialog.addEventListener("cancel", (event) => {
  event.preventDefault();
  close();
});
dialog.addEventListener("mousedown", (event) => event.target === dialog && close());

/** If it was `pushed` on the view's own address, closing it is a step back. */
export async function showAnaphor(id, pushed) {
  shown.abort();
  if (!id) return dialog.close();
  const { signal } = (shown = new AbortController());
  close = () => {
    if (signal.aborted) return;
    shown.abort();
    if (pushed) history.back();
    else location.replace(amended({ anaphor: null }));
  };
  const content = await get("case", { id }, signal).then((it) => judge(it, { signal, done: close, inDialog: true }), failure);
  if (signal.aborted) return;
  saving.on("settled", () => dialog.querySelector(".standing") && showAnaphor(id, pushed), signal);
  fill(dialog, h("div.sheet", h("button.close", { "aria-label": "Close", onclick: close }, "×"), content));
  if (!dialog.open) dialog.showModal();
}

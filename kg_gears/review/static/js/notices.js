// Says in a corner what is being saved, and then what really changed or why it failed.

import { fill, h } from "./dom.js";
import { count, effect } from "./parts.js";
import * as saving from "./saving.js";

const SHOWN_MS = 6000;

export function showNotices(corner) {
  const [failures, latest, busy] = [h("div"), h("div"), h("div")];
  corner.append(failures, latest, busy);
  const fail = (message) => failures.append(notice("failed", h("p", { role: "alert" }, message)));

  saving.on("trouble", fail);
  saving.on("waiting", (receipts) => {
    const what = receipts.length > 1 ? count(receipts.length, "answer") : receipts[0]?.label;
    fill(busy, what && h("div.notice.busy", h("span.spinner"), h("p", `Saving ${what}…`)));
  });
  saving.on("settled", (receipts) => {
    receipts.filter((it) => it.error).forEach((it) => fail(`Not saved: ${it.label}. ${it.error}`));
    const last = receipts.findLast((it) => it.effect);
    if (!last) return;
    const shown = saved(last);
    fill(latest, shown);
    setTimeout(() => shown.remove(), SHOWN_MS);
  });
}

function saved(receipt) {
  const others = receipt.effect.corrections.length - 1;
  const undone = receipt.label.match(/^Undo (.*)/s);
  const undo = h("button.link", { onclick: () => saving.undo(receipt.correction, receipt.label) }, "Undo");
  return notice(
    "saved",
    h("p", h("b", undone ? "Undid " : "Saved "), undone?.[1] ?? receipt.label, others > 0 && `, with ${others} more`, " ", receipt.target && undo),
    effect(receipt.effect),
  );
}

function notice(kind, ...content) {
  const close = h("button.close", { "aria-label": "Dismiss", onclick: () => element.remove() }, "×");
  const element = h(`div.notice.${kind}`, h("div", content), close);
  return element;
}

// The doubts, one at a time, weightiest first.

import { address, go, note } from "../address.js";
import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { judge } from "../judge.js";
import { onKeys } from "../keys.js";
import { count, empty, resolution } from "../parts.js";
import * as saving from "../saving.js";

const LISTED = 8;
const skipped = new Set(JSON.parse(sessionStorage.skipped ?? "[]"));
const trail = [];

function remember() {
  sessionStorage.skipped = JSON.stringify([...skipped]);
}

export async function queue({ id: given, source }, { signal, refresh }) {
  const upcoming = async () => {
    const { total, doubts } = await get("doubts", { source, most: skipped.size + LISTED }, signal);
    return { total, doubts: doubts.filter((it) => !skipped.has(it.id)).slice(0, LISTED) };
  };
  const to = (id) => (id && id === shown ? refresh() : go(address("queue", { source, id })));
  const back = () => trail.length && to(trail.pop());
  const undo = () => saving.undoLatest().then((it) => it && trail.includes(it.target) && to(it.target));
  const side = h("aside.agenda");
  let shown = given;
  // Another answer leaves this doubt where it is, so that a key never lands on one that the user has not seen.
  const settled = async (receipts) => {
    const own = !shown || receipts.some((it) => it.target === shown || !it.target);
    if (own) refresh();
    else fill(side, agenda(await upcoming(), shown, source));
  };
  saving.on("settled", settled, signal);

  const coming = await upcoming();
  shown ??= coming.doubts[0]?.id;
  if (!shown) {
    onKeys({ b: back, u: undo }, signal);
    return { title: "Queue", content: finished(coming.total, source, refresh) };
  }
  const it = await get("case", { id: shown }, signal);
  note({ id: shown });
  const done = () => {
    trail.push(shown);
    if (!signal.aborted) to(null);
  };
  const skip = () => {
    skipped.add(shown);
    remember();
    done();
  };
  onKeys({ s: skip, b: back, u: undo }, signal);
  const command = (key, text, onclick, disabled) => h("button", { onclick, disabled }, h("kbd", key), " ", text);
  const commands = h("p.commands", command("S", "Skip", skip), command("B", "Back", back, !trail.length), command("U", "Undo", undo));
  fill(side, agenda(coming, shown, source));
  return { title: "Queue", content: h("div.queue", h("div", judge(it, { signal, done }), commands), side) };
}

function agenda({ total, doubts }, shown, source) {
  const load = (it) => [it.edges && count(it.edges, "edge"), it.held && `${count(it.held, "fact")} held back`];
  const entry = (it) =>
    h(
      "a",
      { href: address("queue", { source, id: it.id }), "aria-current": it.id === shown },
      h("span", resolution(it)),
      h("small", [...load(it), it.title].filter(Boolean).join(" · ")),
    );
  return [
    h("h2", count(total, "doubt")),
    h("p.quiet", source ? [`In ${source}. `, h("a", { href: "#/queue" }, "All sources")] : "Those with most at stake come first."),
    h("ol", doubts.map((it) => h("li", entry(it)))),
  ];
}

function finished(total, source, refresh) {
  if (saving.unsaved().length) return empty("Saving…", "Any doubts that are left come up as soon as that is done.");
  if (!total) {
    const where = source ? [` in ${source}. `, h("a", { href: "#/queue" }, "See all sources")] : ".";
    return empty("No doubts", "No edge rests on an unchecked pronoun, and none holds a fact back", where);
  }
  const onclick = () => {
    skipped.clear();
    remember();
    refresh();
  };
  return empty(`Only ${count(total, "skipped doubt")} left`, h("button.primary", { onclick }, "Go through them again"));
}

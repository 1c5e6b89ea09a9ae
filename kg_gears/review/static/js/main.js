// Shows the view that the address names.

import { amended, current } from "./address.js";
import { showAnaphor } from "./dialog.js";
import { fill, h } from "./dom.js";
import { showNotices } from "./notices.js";
import { empty, failure } from "./parts.js";
import * as saving from "./saving.js";
import { corrections } from "./views/corrections.js";
import { entity } from "./views/entity.js";
import { queue } from "./views/queue.js";
import { read } from "./views/read.js";
import { search } from "./views/search.js";
import { sources } from "./views/sources.js";

// Each takes the address's values and a scope, and gives its `title`, its `content`, and what to do once `shown`.
const VIEWS = new Map(Object.entries({ queue, sources, read, search, entity, corrections }));
const unknown = () => ({ content: empty("There is no such view", h("a", { href: "#/queue" }, "Go to the queue")) });
const main = document.querySelector("main");
let leaving = new AbortController();
let beneath = null;

/** The old view stays until the new one is ready. Shown `again`, a view keeps its place. */
async function show(again) {
  leaving.abort();
  const { signal } = (leaving = new AbortController());
  const { view, values } = current();
  for (const link of document.querySelectorAll("[data-views]")) {
    link.ariaCurrent = link.dataset.views.split(" ").includes(view) ? "page" : null;
  }
  main.ariaBusy = "true";
  const scope = { signal, again, refresh: () => show(true) };
  let page;
  try {
    page = await (VIEWS.get(view) ?? unknown)(values, scope);
  } catch (error) {
    page = { content: [failure(error), h("p.centred", h("button", { onclick: () => show(false) }, "Try again"))] };
  }
  if (signal.aborted) return;
  const top = again ? scrollY : 0;
  document.title = page.title ? `${page.title} · kg-gears` : "kg-gears";
  main.ariaBusy = null;
  main.dataset.view = view;
  fill(main, page.content);
  scrollTo(0, top);
  if (!again) main.querySelector("[data-focus]")?.focus();
  page.shown?.();
}

function route() {
  const same = beneath === amended({ anaphor: null });
  beneath = amended({ anaphor: null });
  if (!same) show(false);
  showAnaphor(current().values.anaphor, same);
}

history.scrollRestoration = "manual";
addEventListener("hashchange", route);
addEventListener("noted", () => (beneath = amended({ anaphor: null })));
showNotices(document.querySelector("#notices"));
await saving.resume();
route();

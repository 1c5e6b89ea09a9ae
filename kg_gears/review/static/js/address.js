// Each view's address: #/VIEW?NAME=VALUE

import { query } from "./api.js";

export const address = (view, values = {}) => `#/${view}${query(values) && "?"}${query(values)}`;

export function current() {
  const [view, values] = location.hash.slice(2).split("?");
  return { view: view || "queue", values: Object.fromEntries(new URLSearchParams(values)) };
}

/** This view's address, with some values changed. */
export function amended(values) {
  const now = current();
  return address(now.view, { ...now.values, ...values });
}

export function go(target) {
  location.hash = target;
}

/** Notes in the address what the view shows already. */
export function note(values) {
  history.replaceState(null, "", amended(values));
  dispatchEvent(new Event("noted"));
}

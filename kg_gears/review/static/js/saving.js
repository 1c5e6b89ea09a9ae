// Sends answers in order, and follows each until it is saved or refused.

import { get, post } from "./api.js";

const POLL_MS = 200;
const events = new EventTarget();
const waiting = new Map();
const given = [];
let sending = Promise.resolve();
let polling = false;

const announce = (name, detail) => events.dispatchEvent(new CustomEvent(name, { detail }));

/** "waiting" and "settled" bring receipts, and "trouble" a message. */
export const on = (name, listener, signal) => events.addEventListener(name, (it) => listener(it.detail), { signal });

export const unsaved = () => [...waiting.values()];

export const isSaving = (id) => unsaved().some((it) => it.target === id || it.correction === id);

/** Resolves to the receipt as soon as the server has the answer, or to nothing if it has not. */
export async function answer(body) {
  const receipt = await send("answer", body);
  if (receipt) given.push(receipt);
  return receipt;
}

export function undo(correction, label) {
  forget(correction);
  return send("undo", { correction, label: `Undo ${label}` });
}

/** Takes back the latest answer given on this page, and resolves to its receipt. */
export async function undoLatest() {
  await sending;
  const latest = given.at(-1);
  if (!latest) announce("trouble", "No answer since this page was opened is left to undo. See Corrections.");
  return latest && (await undo(latest.correction, latest.label)) && latest;
}

/** Picks up what was still being saved when the page was loaded. */
export async function resume() {
  const { receipts } = await get("receipts").catch(() => ({ receipts: [] }));
  receipts.filter((it) => !it.effect && !it.error).forEach(follow);
}

function forget(correction) {
  const index = given.findIndex((it) => it.correction === correction);
  if (index >= 0) given.splice(index, 1);
}

function send(path, body) {
  const trouble = (error) => void announce("trouble", `Not saved: ${body.label}. ${error.message}`);
  sending = sending.then(() => post(path, body)).then(follow, trouble);
  return sending;
}

function follow(receipt) {
  waiting.set(receipt.number, receipt);
  announce("waiting", unsaved());
  if (!polling) poll();
  return receipt;
}

async function poll() {
  polling = true;
  while (waiting.size) {
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    try {
      const { receipts } = await get("receipts", { since: Math.min(...waiting.keys()) });
      settle(receipts.filter((it) => (it.effect || it.error) && waiting.has(it.number)));
    } catch (error) {
      waiting.clear();
      announce("waiting", []);
      announce("trouble", `${error.message} Its terminal names any answer that it could not save.`);
    }
  }
  polling = false;
}

function settle(receipts) {
  if (!receipts.length) return;
  for (const receipt of receipts) {
    waiting.delete(receipt.number);
    if (receipt.error) forget(receipt.correction);
  }
  announce("waiting", unsaved());
  announce("settled", receipts);
}

// Asking the server, or in an exported file the answers that it carries.

export const isExported = document.getElementById("answers") !== null;

/** Which match of a directory the page shows, counted from 1. */
export const game = isExported ? null : new URLSearchParams(location.search).get("game");

const NOT_CARRIED =
  "This file carries only some decisions: each player's last touch of the ball, and those near the moment " +
  "that it opens on. `reasm view` has them all.";

export class Refusal extends Error {
  /** @param {Fault} fault */
  constructor(fault) {
    super(fault.message);
    this.fault = fault;
  }
}

/** @type {(error: unknown) => Fault} */
export const faultOf = (error) =>
  error instanceof Refusal ? error.fault : { message: String(error), file: null, line: null };

/** @type {(message: string) => Refusal} */
const refusal = (message) => new Refusal({ message, file: null, line: null });

/** @param {string} id */
async function unpack(id) {
  const { body } = await fetch(document.getElementById(id)?.textContent ?? "");
  return new Response(body?.pipeThrough(new DecompressionStream("gzip")));
}

/** @type {Promise<Record<string, string>> | undefined} */
let carried;

/**
 * @param {string} route
 * @param {RequestInit} [request]
 */
async function ask(route, request) {
  const address = new URL(`api/${route}`, location.href);
  if (game !== null) address.searchParams.set("game", game);
  const response = await fetch(address, request).catch(() => {
    throw refusal("reasm does not answer. Has it been stopped?");
  });
  if (!response.ok) throw refusal(await response.text());
  return response;
}

/** @param {Response} response */
async function unwrap(response) {
  const answer = await response.json();
  if (answer.Err) throw new Refusal(answer.Err);
  return answer.Ok;
}

/**
 * @template T
 * @param {string} name
 * @param {Record<string, string | number | boolean | null>} query false and null are left out
 * @returns {Promise<T>}
 */
export async function get(name, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== false && value !== null);
  const text = new URLSearchParams(given.map(([key, value]) => [key, String(value)])).toString();
  const route = text ? `${name}?${text}` : name;
  if (!isExported) return unwrap(await ask(route));
  carried ??= unpack("answers").then((response) => response.json());
  const answer = (await carried)[route];
  if (!answer) throw refusal(NOT_CARRIED);
  return JSON.parse(answer);
}

/**
 * @template T
 * @param {string} route
 * @param {unknown} body
 * @returns {Promise<T>}
 */
export async function post(route, body) {
  const headers = { "content-type": "application/json" };
  return unwrap(await ask(route, { method: "POST", headers, body: JSON.stringify(body) }));
}

export async function getFigures() {
  const response = await (isExported ? unpack("figures") : ask("figures"));
  return new Int16Array(await response.arrayBuffer());
}

/**
 * Runs a task one at a time. Calls that come meanwhile make it run once more, on the newest state.
 * @param {() => Promise<void>} task
 */
export function coalesced(task) {
  let [running, again] = [false, false];
  return async () => {
    again = true;
    if (running) return;
    running = true;
    try {
      while (again) {
        again = false;
        await task();
      }
    } finally {
      running = false;
    }
  };
}

// Unpacks the match, and answers what stood where, and what was thought, in any frame.

/** @import { Change, Changes, Index, Scene, State, Thought } from "inspector/types.js" */

const framesPerReel = Number(document.body.dataset.framesPerReel);
const REELS_KEPT = 24;

/** @type {Map<string, Promise<string[]>>} */
const reels = new Map();

/** @type {Index} */
export const index = JSON.parse(await line("index", 0));
export const { setting, frames } = index;
export const seats = Array.from({ length: setting.seats }, (_, place) => place + 1);
export const tiles = Array.from({ length: setting.width * setting.height }, (_, tile) => tile);

/** @type {Changes[]} */
export const changes = (await unpack(document.querySelector("script.boards")?.textContent ?? "")).filter(Boolean).map((text) => JSON.parse(text));

const boards = changes[0].map(
  (first, viewer) =>
    first && {
      land: track(changes.flatMap((all) => all[viewer]?.land ?? [])),
      units: track(changes.flatMap((all) => all[viewer]?.units ?? [])),
      cities: track(changes.flatMap((all) => all[viewer]?.cities ?? [])),
      seats: track(changes.flatMap((all) => all[viewer]?.seats ?? [])),
    },
);

/** The viewer that knows most: the whole world, or the one seat of a single request. */
export const widest = boards.findIndex((board) => board !== null);

/**
 * What `viewer` knows in `frame`.
 * @type {(viewer: number, frame: number) => Scene}
 */
export function scene(viewer, frame) {
  const board = boards[viewer];
  if (!board) return scene(widest, frame);
  return {
    land: (tile) => board.land(tile, frame),
    units: (tile) => board.units(tile, frame),
    cities: (tile) => board.cities(tile, frame),
    seats: (seat) => board.seats(seat - 1, frame),
  };
}

/** @type {(state: State) => number} */
export function viewerOf({ viewer, frame }) {
  return viewer === "mover" ? frames[frame].seat : viewer;
}

/** @type {(frame: number) => Promise<Thought | null>} */
export async function thoughtAt(frame) {
  return frames[frame].seat === 0 ? null : JSON.parse(await line("thoughts", frame));
}

/** @type {(frame: number) => Promise<string>} */
export async function requestAt(frame) {
  return JSON.stringify(JSON.parse(await line("requests", frame)), null, 2) + "\n";
}

/**
 * The last frame up to `frame` in which `seat` called, or -1.
 * @type {(seat: number, frame: number) => number}
 */
export function lastCall(seat, frame) {
  return frames.findLastIndex((other, at) => at <= frame && other.seat === seat);
}

/**
 * Which of its seat's calls in this turn `frame` is, from 1, and how many there are.
 * @type {(frame: number) => [call: number, calls: number]}
 */
export function callOf(frame) {
  const { turn, seat } = frames[frame];
  const calls = frames.flatMap((other, at) => (other.turn === turn && other.seat === seat ? [at] : []));
  return [calls.indexOf(frame) + 1, calls.length];
}

/**
 * Such as ", call 2 of 3". Empty for a turn of one call.
 * @type {(frame: number) => string}
 */
export function callWords(frame) {
  const [call, calls] = callOf(frame);
  return calls > 1 ? `, call ${call} of ${calls}` : "";
}

/** @type {(tile: number) => string} */
export function place(tile) {
  return `(${tile % setting.width}, ${Math.floor(tile / setting.width)})`;
}

/**
 * Turns a list of changes into a lookup by place and frame.
 * @template Value
 * @param {Change<Value>[]} changes
 * @returns {(place: number, frame: number) => Value | null}
 */
function track(changes) {
  /** @type {Change<Value>[][]} */
  const byPlace = [];
  for (const change of changes) (byPlace[change[1]] ??= []).push(change);
  return (at, frame) => byPlace[at]?.findLast(([since]) => since <= frame)?.[2] ?? null;
}

/** @type {(kind: string, frame: number) => Promise<string>} */
async function line(kind, frame) {
  const number = Math.floor(frame / framesPerReel);
  const key = `${kind} ${number}`;
  const reel = reels.get(key) ?? unpack(document.querySelectorAll(`script.${kind}`)[number].textContent);
  // A map keeps the order of insertion, so the first key is the one used longest ago.
  reels.delete(key);
  reels.set(key, reel);
  if (reels.size > REELS_KEPT) reels.delete([...reels.keys()][0]);
  return (await reel)[frame % framesPerReel];
}

/** @type {(packed: string) => Promise<string[]>} */
async function unpack(packed) {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return (await new Response(stream).text()).split("\n");
}

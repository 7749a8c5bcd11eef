// What can be selected, where it is, and whether the fog that is shown lets that be known.

/** @import { Selection, State, Unit } from "inspector/types.js" */
import { frames, scene, tiles, viewerOf, widest } from "inspector/data.js";

/** @typedef {{ unit: Unit, selection: { owner: number, unit: string }, seen: boolean }} Stacked */

/**
 * The units that are truly on `tile`, and which of them `viewer` sees.
 * @type {(viewer: number, frame: number, tile: number) => Stacked[]}
 */
export function stackAt(viewer, frame, tile) {
  const inSight = [...(scene(viewer, frame).units(tile) ?? [])];
  return (scene(widest, frame).units(tile) ?? []).map((unit, at) => {
    // A view gives foreign units no id. They are matched by their looks, and in a single request go by their place.
    const match = inSight.findIndex((other) => ["owner", "kind", "health", "aboard"].every((key) => Reflect.get(other, key) === Reflect.get(unit, key)));
    if (match >= 0) inSight.splice(match, 1);
    const id = widest && unit.owner !== widest ? `${at} on ${tile}` : unit.id;
    return { unit, selection: { owner: unit.owner, unit: id }, seen: match >= 0 };
  });
}

/**
 * What a click on `tile` can select in the fog that is shown: a city, its units, and a city that this call founds.
 * @type {(state: State, tile: number) => Selection[]}
 */
export function selectable(state, tile) {
  const [viewer, { frame }] = [viewerOf(state), state];
  const units = stackAt(viewer, frame, tile).flatMap(({ selection, seen }) => (seen ? [selection] : []));
  if (scene(viewer, frame).cities(tile)) return [{ city: tile }, ...units];
  return frames[frame].founds.includes(tile) && knowsPlansOf(viewer, frames[frame].seat) ? [{ city: tile }, ...units] : units;
}

/**
 * Where the selection truly is, if it exists, and whether the fog shows it there.
 * @type {(state: State) => { tile: number, seen: boolean, unit?: Unit } | undefined}
 */
export function locate(state) {
  const { selection, frame } = state;
  if (!selection) return undefined;
  if ("city" in selection) {
    const tile = selection.city;
    const seen = selectable(state, tile).some((other) => other && "city" in other);
    return seen || scene(widest, frame).cities(tile) || frames[frame].founds.includes(tile) ? { tile, seen } : undefined;
  }
  const world = scene(widest, frame);
  for (const tile of tiles.filter((tile) => world.units(tile))) {
    const found = stackAt(viewerOf(state), frame, tile).find((it) => it.selection.owner === selection.owner && it.selection.unit === selection.unit);
    if (found) return { tile, seen: found.seen, unit: found.unit };
  }
  return undefined;
}

/** @type {(viewer: number, seat: number) => boolean} */
export function knowsPlansOf(viewer, seat) {
  return viewer === 0 || viewer === seat;
}

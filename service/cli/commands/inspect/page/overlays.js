// Draws a call's thinking over the board: danger, moves and attacks, the army, and the selection.

/** @import { Point, Scene, Thought } from "inspector/types.js" */
import { setting } from "inspector/data.js";
import { DANGER, INK, TILE, drawArrow, drawHalt, drawRally, drawTarget, label, paint, stroke } from "inspector/glyphs.js";
import { ROW, centre, on } from "inspector/viewport.js";

/** @typedef {CanvasRenderingContext2D} Pen */

/** @type {(pen: Pen, thought: Thought, scene: Scene) => void} */
export function drawDanger(pen, thought, scene) {
  const worst = thought.danger.reduce((most, [, attack]) => Math.max(most, attack), 1);
  for (const [tile, attack] of thought.danger) {
    on(pen, tile, () => {
      pen.globalAlpha = 0.18 + (0.37 * attack) / worst;
      paint(pen, TILE, DANGER);
      pen.globalAlpha = 1;
      label(pen, String(attack), 0.4, scene.land(tile)?.remembered === false ? INK : "#fff");
    });
  }
}

/**
 * Only the steps that lie in sight in `scene`, so that another seat's fog stays a fog.
 * @type {(pen: Pen, thought: Thought, scene: Scene) => void}
 */
export function drawOrders(pen, thought, scene) {
  /** @type {(tile: number) => boolean} */
  const seen = (tile) => scene.land(tile)?.remembered === false;
  for (const { kind, tiles, halts_at: halt } of thought.orders) {
    const attacks = kind === "attack";
    for (const run of runs(halt === null ? tiles : tiles.slice(0, halt + 1), seen)) {
      const last = run.length - 1;
      // An arrow leaves the piece that it starts from uncovered, and the one that it strikes.
      const [start, end] = [toward(run[0], run[1], 0.3), toward(run[last], run[last - 1], attacks ? 0.22 : 0)];
      drawArrow(pen, [start, ...run.slice(1, last), end], attacks ? DANGER : INK, attacks ? 0.13 : 0.06);
    }
    if (halt !== null && seen(tiles[halt])) on(pen, tiles[halt], () => drawHalt(pen));
  }
}

/** @type {(pen: Pen, thought: Thought) => void} */
export function drawArmy(pen, { army }) {
  if (typeof army?.target === "number") on(pen, army.target, () => drawTarget(pen));
  if (typeof army?.rally === "number") on(pen, army.rally, () => drawRally(pen));
}

/** @type {(pen: Pen, tile: number, dashed: boolean) => void} */
export function drawOutline(pen, tile, dashed) {
  on(pen, tile, () => {
    pen.scale(1.12, 1.12);
    stroke(pen, TILE, "#fff", 0.18);
    pen.setLineDash(dashed ? [0.12, 0.16] : []);
    stroke(pen, TILE, INK, 0.09);
  });
}

/**
 * The unbroken stretches of a path. One ends at the fog, and at either seam of a board that wraps.
 * @type {(tiles: number[], seen: (tile: number) => boolean) => Point[][]}
 */
function runs(tiles, seen) {
  /** @type {Point[][]} */
  const found = [[]];
  for (const tile of tiles) {
    const [point, run] = [centre(tile), found[found.length - 1]];
    const [previous] = run.slice(-1);
    const [right, down] = previous ? acrossSeam(previous, point) : [0, 0];
    if (!seen(tile)) found.push([]);
    else if (right || down) {
      run.push([point[0] + right, point[1] + down]);
      found.push([[previous[0] - right, previous[1] - down], point]);
    } else run.push(point);
  }
  return found.filter((run) => run.length > 1);
}

/**
 * How far `to` must be shifted to lie near `from`. That is nothing, unless the way between them crosses a seam.
 * @type {(from: Point, to: Point) => Point}
 */
function acrossSeam(from, to) {
  /** @type {(wraps: boolean, gap: number, size: number) => number} */
  const shift = (wraps, gap, size) => (wraps && Math.abs(gap) > size / 2 ? Math.sign(gap) * size : 0);
  return [shift(setting.wraps, from[0] - to[0], setting.width), shift(setting.wraps_y, from[1] - to[1], setting.height * ROW)];
}

/** @type {(from: Point, to: Point, distance: number) => Point} */
function toward([x, y], [toX, toY], distance) {
  const share = distance / Math.hypot(toX - x, toY - y);
  return [x + (toX - x) * share, y + (toY - y) * share];
}

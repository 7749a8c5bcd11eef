// Draws a call's thinking over the board: danger, moves and attacks, the army, and the selection.

/** @import { Point, Scene, Thought } from "inspector/types.js" */
import { setting } from "inspector/data.js";
import { DANGER, INK, TILE, drawArrow, drawRally, drawTarget, label, paint, stroke } from "inspector/glyphs.js";
import { centre, on } from "inspector/viewport.js";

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
  for (const { kind, tiles } of thought.orders) {
    const attacks = kind === "attack";
    for (const run of runs(tiles, (tile) => scene.land(tile)?.remembered === false)) {
      const last = run.length - 1;
      // An arrow leaves the piece that it starts from uncovered, and the one that it strikes.
      const [start, end] = [toward(run[0], run[1], 0.3), toward(run[last], run[last - 1], attacks ? 0.22 : 0)];
      drawArrow(pen, [start, ...run.slice(1, last), end], attacks ? DANGER : INK, attacks ? 0.13 : 0.06);
    }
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
 * The unbroken stretches of a path. One ends at the fog, and at the seam of a board that wraps.
 * @type {(tiles: number[], seen: (tile: number) => boolean) => Point[][]}
 */
function runs(tiles, seen) {
  /** @type {Point[][]} */
  const found = [[]];
  for (const tile of tiles) {
    const [point, run] = [centre(tile), found[found.length - 1]];
    const [previous] = run.slice(-1);
    if (!seen(tile)) found.push([]);
    else if (previous && Math.abs(previous[0] - point[0]) > setting.width / 2 && setting.wraps) {
      const shift = Math.sign(previous[0] - point[0]) * setting.width;
      run.push([point[0] + shift, point[1]]);
      found.push([[previous[0] - shift, previous[1]], point]);
    } else run.push(point);
  }
  return found.filter((run) => run.length > 1);
}

/** @type {(from: Point, to: Point, distance: number) => Point} */
function toward([x, y], [toX, toY], distance) {
  const share = distance / Math.hypot(toX - x, toY - y);
  return [x + (toX - x) * share, y + (toY - y) * share];
}

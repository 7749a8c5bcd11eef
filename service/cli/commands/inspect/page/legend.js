// The legend, drawn with the board's own glyphs.

import { REMEMBERED, ROAD, UNSEEN } from "inspector/board.js";
import { changes, setting } from "inspector/data.js";
import { fill, make, part } from "inspector/dom.js";
import * as glyphs from "inspector/glyphs.js";

/** @typedef {[name: string, draw: (pen: CanvasRenderingContext2D) => void, zoom?: number]} Entry */

const SIZE_PX = 54;
const CITY = { owner: 1, capital: false, population: 3, health: 1, max_health: 1 };

/** @type {() => void} */
export function showLegend() {
  const lands = changes.flat().flatMap((board) => board?.land.flatMap(([, , land]) => land ?? []) ?? []);
  const roles = new Map(setting.kinds.map(({ role, ship }, kind) => [ship ? `${role} ship` : role, kind]));
  const hasStacks = changes.flat().some((board) => board?.units.some(([, , units]) => units && units.length > 1));
  /** @type {Entry} */
  const stack = ["units on the tile", (pen) => (pen.translate(-0.33, 0.33), glyphs.drawCount(pen, 3)), 1.8];
  /** @type {Entry} */
  const halt = ["halted by a zone", (pen) => (pen.translate(0.26, 0.27), glyphs.drawHalt(pen)), 1.8];
  /** @type {(kind: number, owner: number) => Entry[1]} */
  const unit = (kind, owner) => (pen) => glyphs.drawUnit(pen, { owner, kind, health: Infinity, fortified: false });
  /** @type {(colour: string, width: number) => Entry[1]} */
  const arrow = (colour, width) => (pen) => glyphs.drawArrow(pen, [[-0.4, 0], [0.4, 0]], colour, width);
  /** @type {[boolean, Entry][]} */
  const features = [
    [lands.some((land) => land.node !== null), ["resource", shifted(0.27, 0.21, { node: 0 }), 2]],
    [lands.some((land) => land.improvement !== null), ["improvement", shifted(-0.24, 0.21, { improvement: 0 }), 2]],
    [lands.some((land) => land.road), ["road", (pen) => glyphs.stroke(pen, new Path2D("M-.4 .2L0 0h.4"), ROAD, 0.1)]],
    [lands.some((land) => land.polluted), ["pollution", shifted(0, -0.26, { polluted: true }), 1.5]],
    [lands.some((land) => land.site === "ruin"), ["ruin", shifted(0, 0, { site: "ruin" }), 1.5]],
    [lands.some((land) => land.site === "camp"), ["bandit camp", shifted(0, 0, { site: "camp" }), 1.5]],
  ];
  /** @type {Record<string, Entry[]>} */
  const sections = {
    Land: [
      ...setting.terrain.map(({ name }, at) => /** @type {Entry} */ ([name, (pen) => glyphs.drawTerrain(pen, at)])),
      ...features.flatMap(([present, entry]) => (present ? [entry] : [])),
      ["out of sight", (pen) => glyphs.paint(pen, glyphs.TILE, REMEMBERED)],
      ["never seen", (pen) => glyphs.paint(pen, glyphs.TILE, UNSEEN)],
    ],
    Pieces: [
      ["city and its size", (pen) => glyphs.drawCity(pen, CITY)],
      ["capital", (pen) => glyphs.drawCity(pen, { ...CITY, capital: true })],
      ["village", (pen) => glyphs.drawCity(pen, { ...CITY, owner: 0 })],
      ...[...roles].map(([role, kind]) => /** @type {Entry} */ ([role, unit(kind, 1), 1.4])),
      ["bandit", unit(roles.get("melee") ?? 0, 0), 1.4],
      ["dug in", (pen) => glyphs.drawUnit(pen, { owner: 1, kind: roles.get("melee") ?? 0, health: Infinity, fortified: true }), 1.2],
      ...(hasStacks ? [stack] : []),
    ],
    Overlays: [
      ["move", arrow(glyphs.INK, 0.07)],
      ["attack", arrow(glyphs.DANGER, 0.14)],
      ...(setting.zones ? [halt] : []),
      ["danger", (pen) => glyphs.paint(pen, glyphs.TILE, `${glyphs.DANGER}70`)],
      ["army's target", glyphs.drawTarget, 0.6],
      ["rally tile", (pen) => (pen.translate(-0.35, 0.38), glyphs.drawRally(pen))],
    ],
  };
  fill(
    part("legend", HTMLElement),
    ...Object.entries(sections).flatMap(([title, entries]) => [make("h3", {}, title), ...entries.map(row)]),
  );
}

/** @type {(x: number, y: number, land: Parameters<typeof glyphs.drawFeatures>[1]) => Entry[1]} */
function shifted(x, y, land) {
  return (pen) => {
    pen.translate(x, y);
    glyphs.drawFeatures(pen, land);
  };
}

/** @type {(entry: Entry) => HTMLElement} */
function row([name, draw, zoom = 1]) {
  const canvas = make("canvas", { width: SIZE_PX, height: SIZE_PX });
  const [pen, scale] = [/** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d")), 0.84 * SIZE_PX * zoom];
  pen.setTransform(scale, 0, 0, scale, SIZE_PX / 2, SIZE_PX / 2);
  draw(pen);
  return make("div", {}, canvas, name);
}

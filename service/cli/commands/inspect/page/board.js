// Draws the land and the pieces of one scene, and says what is on a tile.

/** @import { Point, Scene } from "inspector/types.js" */
import { place, setting } from "inspector/data.js";
import { CORNERS, TILE, disc, drawCity, drawCount, drawFeatures, drawTerrain, drawUnit, paint, seatColour, stroke } from "inspector/glyphs.js";
import { centre, on, tileAt } from "inspector/viewport.js";

/** @typedef {CanvasRenderingContext2D} Pen */

export const UNSEEN = "#2e363f";
export const REMEMBERED = "#232a3180";
export const ROAD = "#8a6d3b";

const SIDES = CORNERS.map((corner, at) => {
  const next = CORNERS[(at + 1) % CORNERS.length];
  const inset = [corner, next].map(([x, y]) => [0.92 * x, 0.92 * y]);
  return { step: /** @type {Point} */ ([corner[0] + next[0], corner[1] + next[1]]), line: new Path2D(`M${inset.join("L")}`) };
});
const STEPS = [...SIDES.map(({ step }) => step), ...(setting.hex ? [] : CORNERS.map(([x, y]) => [2 * x, 2 * y]))];

/** @type {(pen: Pen, shown: number[], scene: Scene) => void} */
export function drawLand(pen, shown, scene) {
  for (const tile of shown) {
    const land = scene.land(tile);
    on(pen, tile, () => {
      if (!land) return paint(pen, TILE, UNSEEN);
      drawTerrain(pen, land.terrain);
      /** @type {(step: number[]) => ReturnType<Scene["land"]>} */
      const beyond = ([right, down]) => scene.land(tileAt([centre(tile)[0] + right, centre(tile)[1] + down]) ?? -1);
      if (land.owner) {
        paint(pen, TILE, `${seatColour(land.owner)}1c`);
        const borders = SIDES.filter(({ step }) => beyond(step)?.owner !== land.owner);
        for (const { line } of borders) stroke(pen, line, seatColour(land.owner), 0.08);
      }
      if (land.road) {
        const spokes = STEPS.filter((step) => beyond(step)?.road).map(([x, y]) => `M0 0L${x / 2} ${y / 2}`);
        stroke(pen, spokes.length ? new Path2D(spokes.join("")) : disc(0.04), ROAD, 0.06);
      }
      drawFeatures(pen, land);
      if (land.remembered) paint(pen, TILE, REMEMBERED);
    });
  }
}

/** @type {(pen: Pen, shown: number[], scene: Scene) => void} */
export function drawPieces(pen, shown, scene) {
  for (const tile of shown) {
    const [city, units] = [scene.cities(tile), scene.units(tile)];
    if (!city && !units) continue;
    on(pen, tile, () => {
      pen.save();
      if (city) {
        pen.globalAlpha = city.last_seen === null ? 1 : 0.65;
        drawCity(pen, city);
        pen.transform(0.62, 0, 0, 0.62, 0.4, 0.34);
      }
      if (units) drawUnit(pen, units[0]);
      pen.restore();
      if (units && units.length > 1) drawCount(pen, units.length);
    });
  }
}

/** @type {(scene: Scene, tile: number) => string} */
export function describe(scene, tile) {
  const [land, city, units] = [scene.land(tile), scene.cities(tile), scene.units(tile) ?? []];
  if (!land) return `${place(tile)} never seen`;
  const ground = [
    setting.terrain[land.terrain].name,
    setting.nodes[land.node ?? -1],
    setting.improvements[land.improvement ?? -1],
    land.site,
    land.road && "road",
    land.polluted && "polluted",
    land.owner && `land of seat ${land.owner}`,
    land.remembered && "out of sight",
  ];
  const lines = [
    `${place(tile)} ${ground.filter(Boolean).join(", ")}`,
    city && `${city.owner ? `City of seat ${city.owner}` : "Village"}, size ${city.population}`,
    ...units.map(
      ({ kind, owner, health, aboard }) =>
        `${setting.kinds[kind].name} of ${owner ? `seat ${owner}` : "the bandits"}, health ${health}${aboard ? ", aboard" : ""}`,
    ),
  ];
  return lines.filter(Boolean).join("\n");
}

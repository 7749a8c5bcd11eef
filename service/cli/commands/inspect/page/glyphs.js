// Colours and small pictures. Each is drawn about (0, 0), on a tile that is 1 wide.

/** @import { City, Land, Point, Unit } from "inspector/types.js" */
import { setting } from "inspector/data.js";
import { make } from "inspector/dom.js";

/** @typedef {CanvasRenderingContext2D} Pen */

// Nobody; seven of Okabe and Ito's colours, which stay apart under colour blindness; then more, for large tables.
const SEATS = "3a3f45 0072b2 d55e00 009e73 cc79a7 e69f00 56b4e9 f0e442 6b4c9a 882255 117733 332288 999933 44aa99 aa4499 661100 ddcc77"
  .split(" ")
  .map((digits) => `#${digits}`);
const PALE_SEATS = new Set([5, 6, 7, 16]);
export const INK = "#1d2329";
export const DANGER = "#b3122e";

// Each look's hue, saturation, lightness and texture. All are pale, to let the seats stand out.
const LOOKS = /** @type {const} */ ({
  water: [204, 51, 81, "M-.25 0q.125-.13.25 0t.25 0"],
  peak: [35, 7, 66, "M-.28 .2l.2-.4l.13.24l.07-.11l.16.27z"],
  thicket: [93, 27, 69, "M0 .22v-.12M-.15 .1L0-.22L.15 .1z"],
  hills: [39, 44, 75, "M-.26 .12q.14-.36.28 0M-.04 0q.15-.24.3.12"],
  fertile: [80, 44, 80, ""],
  open: [50, 51, 86, ""],
});

// Terrains with the same look get darker shades of it.
const terrains = setting.terrain.map((terrain) => {
  const [hue, saturation, lightness, texture] = LOOKS[terrain.look];
  const alike = setting.terrain.filter(({ look }) => look === terrain.look);
  const shade = lightness - alike.indexOf(terrain) * Math.min(11, 40 / alike.length);
  return { colour: `hsl(${hue} ${saturation}% ${shade}%)`, texture: new Path2D(texture) };
});

// For the plots. The darkest would be lost on a dark card.
SEATS.forEach((colour, seat) =>
  document.body.style.setProperty(`--seat-${seat}`, `light-dark(${colour}, color-mix(in oklab, ${colour} 70%, white))`),
);

/** @type {Record<string, Path2D>} */
const ROLES = {
  melee: new Path2D("M-.16 .16L.16-.16M-.15 0L0 .15"),
  ranged: new Path2D("M-.09-.2q.42.2 0 .4z"),
  siege: new Path2D("M-.17 .14h.34M-.1 .14L.12-.13m.03-.05a.04.04 0 1 0 .001 0M.08 .14L0 0"),
  scout: new Path2D("M-.2 0q.2-.24.4 0q-.2.24-.4 0zM0-.02v.04"),
  settler: new Path2D("M-.09 .19v-.36l.25.09l-.25.09"),
  support: new Path2D("M-.16 0h.32M0-.16v.32"),
  worker: new Path2D("M-.13 .16L.09-.1M-.09-.17q.24-.02.27.24"),
  transport: new Path2D("M-.15-.13h.3v.26h-.3zM0-.13v.26"),
};
const RUIN = new Path2D("M-.2 .2h.4M-.12 .2v-.34h.12M.12 .2v-.2");
const CAMP = new Path2D("M-.26 .2L0-.24L.26 .2zM0 .2v-.16");
const STAR = new Path2D("M0-.17l.05.11l.12.01l-.09.08l.03.12l-.11-.06l-.11.06l.03-.12l-.09-.08l.12-.01z");

/** The corners of a tile. The side from each corner to the next faces the neighbour of the same number. */
export const CORNERS = /** @type {Point[]} */ (
  setting.hex
    ? [[0, -0.5774], [0.5, -0.2887], [0.5, 0.2887], [0, 0.5774], [-0.5, 0.2887], [-0.5, -0.2887]]
    : [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]]
);
export const TILE = new Path2D(`M${CORNERS.join("L")}z`);

/** @type {(seat: number) => string} */
export const seatColour = (seat) => SEATS[seat];

/** @type {(seat: number) => string} */
const seatInk = (seat) => (PALE_SEATS.has(seat) ? INK : "#fff");

/** @type {(seat: number) => HTMLElement} */
export function badge(seat) {
  const style = `background: ${seatColour(seat)}; color: ${seatInk(seat)}`;
  return make("span", { className: "badge", style }, seat ? String(seat) : "–");
}

/** @type {(pen: Pen, path: Path2D, colour: string, width: number) => void} */
export function stroke(pen, path, colour, width) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineCap: "round", lineJoin: "round" });
  pen.stroke(path);
}

/** @type {(pen: Pen, path: Path2D, colour: string) => void} */
export function paint(pen, path, colour) {
  pen.fillStyle = colour;
  pen.fill(path);
}

/** @type {(radius: number, x?: number, y?: number) => Path2D} */
export function disc(radius, x = 0, y = 0) {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/** @type {(pen: Pen, text: string, size: number, colour: string) => void} */
export function label(pen, text, size, colour) {
  pen.save();
  // Browsers round a font that is less than a pixel high, however much it is then scaled.
  pen.scale(size / 20, size / 20);
  Object.assign(pen, { font: "700 20px system-ui, sans-serif", textAlign: "center", textBaseline: "middle", fillStyle: colour });
  pen.fillText(text, 0, 1, 26);
  pen.restore();
}

/** @type {(pen: Pen, terrain: number) => void} */
export function drawTerrain(pen, terrain) {
  paint(pen, TILE, terrains[terrain].colour);
  stroke(pen, TILE, "#00000014", 0.03);
  stroke(pen, terrains[terrain].texture, "#00000038", 0.05);
}

/** @type {(pen: Pen, land: Partial<Land>) => void} */
export function drawFeatures(pen, { node = null, improvement = null, polluted, site }) {
  if (node !== null) paint(pen, new Path2D("M-.27-.36l.13.15l-.13.15l-.13-.15z"), "#6a4c93");
  if (improvement !== null) stroke(pen, new Path2D("M.14-.3h.2m-.2.09h.2m-.2.09h.2"), "#6b5327", 0.045);
  if (polluted) for (const x of [-0.2, 0, 0.2]) paint(pen, disc(0.08, x, 0.26), "#4a4a2a");
  if (site === "camp") paint(pen, CAMP, "#7b7f85");
  if (site) stroke(pen, site === "ruin" ? RUIN : CAMP, INK, 0.06);
}

const TOKEN = disc(0.35);
const HULL = new Path2D("M-.46-.26q.46.08.92 0q-.06.42-.24.56h-.44q-.18-.14-.24-.56z");
const WALLS = new Path2D("M-.4 .38v-.78h.18v.1h.13v-.1h.18v.1h.13v-.1h.18v.78z");

/** @type {(pen: Pen, unit: Pick<Unit, "owner" | "kind" | "health" | "fortified">) => void} */
export function drawUnit(pen, { owner, kind, health, fortified }) {
  const token = setting.kinds[kind].ship ? HULL : TOKEN;
  if (fortified) stroke(pen, token, INK, 0.22);
  paint(pen, token, seatColour(owner));
  stroke(pen, token, "#fff", 0.06);
  stroke(pen, ROLES[setting.kinds[kind].role] ?? new Path2D(), seatInk(owner), 0.07);
  drawHealth(pen, health / setting.kinds[kind].health);
}

/**
 * The number of units on a tile, in its corner.
 * @type {(pen: Pen, count: number) => void}
 */
export function drawCount(pen, count) {
  pen.translate(0.33, -0.33);
  paint(pen, disc(0.24), "#fff");
  stroke(pen, disc(0.24), INK, 0.05);
  label(pen, String(count), 0.4, INK);
  pen.translate(-0.33, 0.33);
}

/**
 * Marks the tile on which a zone of control ended a move.
 * @type {(pen: Pen) => void}
 */
export function drawHalt(pen) {
  const bars = new Path2D("M-.34-.42v.3M-.18-.42v.3");
  stroke(pen, bars, "#fff", 0.2);
  stroke(pen, bars, DANGER, 0.1);
}

/** @type {(pen: Pen, city: Pick<City, "owner" | "capital" | "population" | "health" | "max_health">) => void} */
export function drawCity(pen, city) {
  stroke(pen, WALLS, "#fff", 0.16);
  paint(pen, WALLS, city.owner ? seatColour(city.owner) : "#7b7f85");
  stroke(pen, WALLS, INK, 0.05);
  pen.translate(0, 0.05);
  label(pen, String(city.population), 0.5, seatInk(city.owner));
  pen.translate(0, -0.05);
  if (setting.cities_have_health) drawHealth(pen, city.health / city.max_health);
  if (!city.capital) return;
  pen.translate(-0.36, -0.38);
  stroke(pen, STAR, INK, 0.1);
  paint(pen, STAR, "#fff");
  pen.translate(0.36, 0.38);
}

/** @type {(pen: Pen, share: number) => void} */
function drawHealth(pen, share) {
  if (share >= 1) return;
  stroke(pen, new Path2D("M-.3 .42h.6"), INK, 0.16);
  if (share > 0) stroke(pen, new Path2D(`M-.3 .42h${0.6 * share}`), "#fff", 0.08);
}

/** @type {(pen: Pen) => void} */
export function drawTarget(pen) {
  const sights = disc(0.68);
  sights.addPath(new Path2D("M0-.9v.36M0 .9v-.36M-.9 0h.36M.9 0h-.36"));
  stroke(pen, sights, "#fff", 0.2);
  stroke(pen, sights, DANGER, 0.11);
}

/** @type {(pen: Pen) => void} */
export function drawRally(pen) {
  const flag = new Path2D("M.1 .1v-.95l.6.22l-.6.22");
  stroke(pen, flag, "#fff", 0.2);
  paint(pen, flag, DANGER);
  stroke(pen, flag, DANGER, 0.08);
}

/** @type {(pen: Pen, points: Point[], colour: string, width: number) => void} */
export function drawArrow(pen, points, colour, width) {
  const [[fromX, fromY], [toX, toY]] = points.slice(-2);
  const angle = Math.atan2(toY - fromY, toX - fromX);
  /** @type {(turn: number) => Point} */
  const barb = (turn) => [toX - 0.26 * Math.cos(angle + turn), toY - 0.26 * Math.sin(angle + turn)];
  const arrow = new Path2D(`M${points.join("L")}M${barb(0.55)}L${toX},${toY}L${barb(-0.55)}`);
  stroke(pen, arrow, "#ffffffc0", width + 0.08);
  stroke(pen, arrow, colour, width);
}

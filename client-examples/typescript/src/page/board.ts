// The board, hex or square, framed on what the player has explored.

import type { City, Tile, Unit } from "../game/protocol.js";
import { cityToken, ground, legend, mark, tag, unitToken } from "./art.js";
import { byId, type Child, colour, fill, svg } from "./dom.js";
import { aim, type Ask, on, type Table, type Wish } from "./table.js";
import { forecast, place, title, yields } from "./words.js";

type Point = [x: number, y: number];

const SIZE = 40;
const HEX: Point[] = [
  [0, -23],
  [20, -11.5],
  [20, 11.5],
  [0, 23],
  [-20, 11.5],
  [-20, -11.5],
];
const SQUARE: Point[] = [
  [-20, -20],
  [20, -20],
  [20, 20],
  [-20, 20],
];
const LEAST_FRAME: Point = [14 * SIZE, 11 * SIZE];

/** For each match, the tile on which the board opens. If the board wraps, its column stays in the middle. */
const homes = new Map<string, Tile>();

const ARROWS: Record<string, Point> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The tile that the keyboard is on, and the piece that last put it there. */
let pointed = { tile: {} as Tile, by: "" };
let wraps = false;
let width = 0;

export function listenToKeys(ask: Ask): void {
  byId("board").addEventListener("keydown", (event) => {
    const { x = 0, y = 0 } = pointed.tile;
    const [right, down] = ARROWS[event.key] ?? [];
    if (event.key === "Enter" || event.key === " ") ask((table) => choose(table, { x, y }));
    else if (event.key.toLowerCase() === "n") ask(nextPiece);
    else if (right !== undefined) point({ x: wraps ? (x + right + width) % width : x + right, y: y + down! }, true);
    else return;
    event.preventDefault();
  });
}

/** Moves the keyboard's mark to `tile`, if that has been seen, and says what is there. */
function point(tile: Tile, scrolls: boolean): void {
  const shape = document.querySelector(`[data-tile="${tile.x},${tile.y}"]`);
  if (!shape) return;
  pointed.tile = tile;
  document.querySelector(".pointed")?.classList.remove("pointed");
  shape.classList.add("pointed");
  fill(byId("hint"), shape.getAttribute("data-hint"));
  if (scrolls) bringIntoView(shape);
}

/** Only the board scrolls. On a phone, `scrollIntoView` would also pull the page away from the orders. */
function bringIntoView(shape: Element): void {
  const [outer, inner] = [byId("window").getBoundingClientRect(), shape.getBoundingClientRect()];
  const [right, down] = [inner.x - outer.x + (inner.width - outer.width) / 2, inner.y - outer.y + (inner.height - outer.height) / 2];
  const isNearEdge = Math.abs(right) > outer.width / 2 - 2 * inner.width || Math.abs(down) > outer.height / 2 - 2 * inner.height;
  if (isNearEdge) byId("window").scrollBy(right, down);
}

export function drawBoard(table: Table, ask: Ask): void {
  const { id, rules, view, events } = table;
  const hex = rules.shape === "SHAPE_HEX";
  const corners = hex ? HEX : SQUARE;
  const outline = corners.join(" ");
  [wraps, width] = [rules.wraps, view.terrain[0]!.length];
  const own = [...view.cities.filter(({ capital }) => capital), ...view.units].find((it) => it.owner === view.seat);
  const { x: homeX = 0, y: homeY = 0 } = homes.get(id) ?? own ?? {};
  homes.set(id, { x: homeX, y: homeY });
  const shift = rules.wraps ? width + (width >> 1) - homeX : 0;
  const centre = ({ x = 0, y = 0 }: Tile): Point => [
    (((x + shift) % width) + (hex ? (y % 2) / 2 : 0)) * SIZE,
    y * (hex ? 34.5 : SIZE),
  ];
  const at = (tile: Tile, ...art: Child[]) => svg("g", { transform: `translate(${centre(tile)})` }, art);
  const read = (layer: string[], { x = 0, y = 0 }: Tile): string => layer[y]?.[x] ?? ".";
  const owner = (tile?: Tile): number => (tile && parseInt(read(view.owner, tile), 17)) || 0;
  /** A line between two tiles, unless it would cross the whole board at the seam. */
  const line = (kind: string, from: Tile, to: Tile): Child =>
    Math.abs(centre(from)[0] - centre(to)[0]) < (width * SIZE) / 2 &&
    Math.abs(from.y! - to.y!) < view.terrain.length / 2 &&
    svg("path", { class: kind, d: `M${centre(from)}L${centre(to)}` });

  const all = view.terrain.flatMap((row, y) => [...row].map((_, x): Tile => ({ x, y })));
  const known = all.filter((tile) => read(view.terrain, tile) !== "?");
  const byCentre = new Map(known.map((tile) => [String(centre(tile)), tile]));

  const shade = (kind: string) => (tile: Tile) => at(tile, svg("polygon", { class: kind, points: outline }));
  const border = (tile: Tile): Child => {
    const [x, y] = centre(tile);
    const edges = corners.map((from, index) => {
      const to = corners[(index + 1) % corners.length]!;
      const across = byCentre.get(String([x + from[0] + to[0], y + from[1] + to[1]]));
      return owner(across) === owner(tile) ? "" : `M${from}L${to}`;
    });
    const parts = [svg("polygon", { points: outline }), svg("path", { d: edges.join("") })];
    return at(tile, svg("g", { class: `territory ${colour(owner(tile))}` }, parts));
  };
  const roads = known.filter((tile) => read(view.roads, tile) === "=");
  const stops = [...roads, ...view.cities];
  const touch = (a: Point, b: Point): boolean => Math.hypot(a[0] - b[0], a[1] - b[1]) < 1.5 * SIZE;
  const trails = events
    .filter(({ seat }) => seat !== view.seat)
    .map(({ seat, path, origin, at }) => [
      path.slice(1).map((to, index) => line(`trail ${colour(seat)}`, path[index]!, to)),
      origin && at && line("strike", origin, at),
    ]);
  const orders = table.listing?.commands.filter(aim) ?? [];
  const selected = table.unit ?? table.city;

  const target = (tile: Tile): Child => {
    const order = orders.find((command) => on(tile)(aim(command)));
    const hint = [describe(table, tile), order?.attack && forecast(order)].filter(Boolean).join(" · ");
    const click = () => ask((table) => choose(table, tile));
    const { damage, winPercent } = order?.expected ?? {};
    const attributes = {
      class: "tile",
      points: outline,
      "data-tile": `${tile.x},${tile.y}`,
      "data-order": order?.kind,
      "data-hint": hint,
    };
    return at(
      tile,
      order?.move && svg("circle", { class: "move", r: 4.5, cy: [...view.cities, ...view.units].some(on(tile)) ? 14 : 0 }),
      order?.attack && [svg("circle", { class: "attack", r: 18 }), tag("hurt", winPercent === undefined ? `-${damage}` : `${winPercent}%`, 10, -17)],
      svg("polygon", { ...attributes, click, pointermove: () => point(tile, false) }),
    );
  };

  const layers = [
    all.filter((tile) => read(view.terrain, tile) === "?").map(shade("unseen")),
    known.map((tile) => at(tile, ground(rules, read(view.terrain, tile), outline))),
    roads.map((from) => stops.filter((to) => touch(centre(from), centre(to))).map((to) => line("road", from, to))),
    view.nodes.map((tile) => at(tile, mark("resource"))),
    view.ruins.map((tile) => at(tile, mark("ruin"))),
    view.camps.map((tile) => at(tile, mark("camp"))),
    view.improvements.map((tile) => at(tile, mark("improvement"))),
    view.pollution.map((tile) => at(tile, mark("pollution"))),
    known.filter((tile) => read(view.sight, tile) === "r").map(shade("fog")),
    known.filter(owner).map(border),
    trails,
    selected && at(selected, svg("polygon", { id: "cursor", points: outline })),
    view.cities.map((city) => at(city, cityToken(city))),
    view.units.map((unit) => {
      const units = stack(table, unit);
      const shown = units.find((it) => it === table.unit) ?? units[0];
      const count = units.length > 1 && tag("count", `×${units.length}`, 13, -10);
      return unit === shown && at(unit, unitToken(unit, view.cities.some(on(unit))), count);
    }),
    known.map(target),
  ];
  frame(fill(byId("board"), layers), known.map(centre));
  fill(byId("legend"), legend(rules, view));
  // The keyboard's mark follows a new selection or a move, and otherwise stays.
  const { x = homeX, y = homeY } = selected ?? {};
  const by = `${id} ${selected ? [table.unit?.id, x, y] : ""}`;
  const follows = by !== pointed.by && (!!selected || !pointed.by.startsWith(id));
  pointed.by = by;
  point(follows ? { x, y } : pointed.tile, follows);
}

function frame(board: HTMLElement, points: Point[]): void {
  const span = (axis: 0 | 1): Point => {
    const values = points.map((point) => point[axis]);
    const [least, most] = [Math.min(...values), Math.max(...values)];
    const size = Math.max(most - least + 2 * SIZE, LEAST_FRAME[axis]);
    return [(least + most - size) / 2, size];
  };
  const [[left, width], [top, height]] = [span(0), span(1)];
  board.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
  board.style.setProperty("--width", String(width));
  board.style.setProperty("--height", String(height));
}

/** The units on `tile`: the best defender first, and cargo last. */
function stack({ view }: Table, tile: Tile): Unit[] {
  return view.units.filter(on(tile)).sort((a, b) => Number(!!a.aboard) - Number(!!b.aboard) || b.defence! - a.defence!);
}

/** The selected unit's move or attack there. With none, one after another of the player's pieces on `tile`. */
function choose(table: Table, tile: Tile): Wish {
  const { view, listing } = table;
  const order = listing?.commands.find((command) => on(tile)(aim(command)));
  if (order) return { give: order };
  return following(table, [...stack(table, tile), ...view.cities.filter(on(tile))]);
}

function nextPiece(table: Table): Wish {
  return following(table, [...table.view.cities, ...table.view.units]);
}

function following({ view, unit, city }: Table, pieces: (Unit | City)[]): Wish {
  const own = pieces.filter(({ owner }) => owner === view.seat);
  const next = own[(own.indexOf((unit ?? city)!) + 1) % own.length];
  return { select: !next ? {} : "kind" in next ? { unit: next.id } : { city: next } };
}

function describe({ rules, view }: Table, tile: Tile): string {
  const terrain = rules.legend.find(({ symbol }) => symbol === view.terrain[tile.y!]![tile.x!])!;
  const whose = (owner?: number): string => (owner ? `seat ${owner}` : "neutral");
  const strengths = ({ health, defence }: { health?: number; defence?: number }) =>
    `health ${health}, defence ${defence}`;
  return [
    `${place(tile)} ${title(terrain.name)}`,
    yields(terrain.income),
    terrain.defencePercent && `+${terrain.defencePercent}% defence`,
    ...[...view.nodes, ...view.improvements].filter(on(tile)).map(({ kind }) => title(kind)),
    ...view.cities.filter(on(tile)).map((city) => {
      const name = city.owner ? `City (${whose(city.owner)})` : "Village (a unit beside it can annex it for gold)";
      return `${name}: ${rules.citiesLackHealth ? "only soldiers defend it" : strengths(city)}`;
    }),
    ...view.units
      .filter(on(tile))
      .map((it) => `${title(it.kind)} (${whose(it.owner)}): attack ${it.attack}, ${strengths(it)}`),
  ]
    .filter(Boolean)
    .join(" · ");
}

// How terrain, sites and pieces look, on the board and in its legend. A tile is 40 across, with its centre at 0, 0.

import type { City, Rules, Unit, View } from "../game/protocol.js";
import { type Child, colour, html, svg } from "./dom.js";
import { title } from "./words.js";

/** Each look's hue, saturation, lightness and relief. */
const LOOKS = {
  water: [202, 50, 80, "M-11-2q3-3 6 0t6 0M-1 6q3-3 6 0t6 0"],
  peak: [33, 7, 68, "M-13 8l9-17 6 11 4-6 7 12z"],
  thicket: [107, 28, 68, "M-11 5l5-12 5 12zM-6 5v3M1 7l5-12 5 12zM6 7v3"],
  hills: [38, 45, 73, "M-13 5q7-14 14 0M0 1q6-9 13 5"],
  fertile: [78, 47, 77, ""],
  open: [49, 52, 84, ""],
} as const;
const MARKS = {
  resource: "M-11-13l4.5 4.5-4.5 4.5-4.5-4.5z",
  ruin: "M-9 8v-3h2v-10h-2v-3h18v3h-2v10h2v3zM-3-5v10h6v-10z",
  camp: "M-11 8L0-10 11 8H4L0 1-4 8z",
  improvement: "M7-13h8v8h-8z",
  pollution: "M-13 10a3 3 0 1 1 0 .1M-4 13a3 3 0 1 1 0 .1M5 10a3 3 0 1 1 0 .1",
};

/** A ruleset has no pictures, so a terrain's look follows from its rules. */
function look({ water, moveCost, defencePercent, income }: Rules["legend"][number]): keyof typeof LOOKS {
  const { food = 0, production = 0 } = income ?? {};
  if (water || !moveCost) return water || food > 0 ? "water" : "peak";
  if (defencePercent > 0) return Math.max(food, production) > 1 ? "thicket" : "hills";
  return food > production ? "fertile" : "open";
}

export function ground(rules: Rules, symbol: string, outline: string): Child {
  const terrain = rules.legend.find((terrain) => terrain.symbol === symbol)!;
  const [hue, saturation, lightness, d] = LOOKS[look(terrain)];
  // Terrains with the same look get darker shades of it.
  const alike = rules.legend.filter((other) => look(other) === look(terrain));
  const fill = `hsl(${hue} ${saturation}% ${lightness - alike.indexOf(terrain) * Math.min(11, 40 / alike.length)}%)`;
  return [svg("polygon", { class: "ground", points: outline, fill }), d && svg("path", { class: "relief", d })];
}

export function mark(kind: keyof typeof MARKS): SVGElement {
  return svg("path", { class: `mark ${kind}`, d: MARKS[kind] });
}

export function tag(kind: string, text: string | number, x: number, y: number): SVGElement {
  const width = 5 + 5.5 * String(text).length;
  const plate = svg("rect", { x: x - width / 2, y: y - 5.5, width, height: 11, rx: 5.5 });
  return svg("g", { class: `tag ${kind}` }, plate, svg("text", { x, y }, text));
}

export function unitToken(unit: Pick<Unit, "owner" | "kind" | "health" | "fortified">, inCity = false): SVGElement {
  return svg(
    "g",
    { class: `piece ${colour(unit.owner)}`, transform: inCity ? "translate(12 10) scale(.68)" : undefined },
    unit.fortified && svg("circle", { class: "dug-in", r: 16.5 }),
    svg("circle", { r: 14 }),
    svg("text", { y: -1 }, title(unit.kind).slice(0, 3)),
    unit.health !== undefined && tag("", unit.health, 0, 13),
    tag("", unit.owner || "N", -11, -11),
  );
}

export function cityToken(city: Pick<City, "owner" | "capital" | "population" | "health" | "maxHealth">): SVGElement {
  const roof = city.capital ? "M-15-17l8 7 7-9 7 9 8-7" : "M-15-8L0-18 15-8";
  return svg(
    "g",
    { class: `piece city ${colour(city.owner)}` },
    svg("path", { d: `${roof}V13H-15z` }),
    svg("text", { y: 1 }, city.population),
    !!city.maxHealth && city.health !== city.maxHealth && tag("hurt", city.health ?? 0, -7, 15),
    tag("", city.owner || "N", -15, -9),
  );
}

export function legend(rules: Rules, view: View): Child {
  const square = "-19,-19 19,-19 19,19 -19,19";
  const entry = (label: string, art: Child, viewBox = "-20 -20 40 40") =>
    html("span", {}, svg("svg", { viewBox, "aria-hidden": "true" }, art), label);
  const city = { owner: view.seat, population: 2, capital: false };
  return [
    rules.legend.map(({ name, symbol }) => entry(title(name), ground(rules, symbol, square))),
    entry("Out of sight", [
      ground(rules, rules.legend[0]!.symbol, square),
      svg("polygon", { class: "fog", points: square }),
    ]),
    entry("Resource", mark("resource"), "-19 -16.5 16 16"),
    view.ruins.length > 0 && entry("Ruin", mark("ruin"), "-13 -13 26 26"),
    view.camps.length > 0 && entry("Bandit camp", mark("camp"), "-13 -13 26 26"),
    view.roads.length > 0 && entry("Road", svg("path", { class: "road", d: "M-18 8L18-8" })),
    view.improvements.length > 0 && entry("Improvement", mark("improvement"), "3 -17 16 16"),
    view.pollution.length > 0 && entry("Pollution", mark("pollution"), "-15 -4 28 28"),
    entry("City, with citizens", cityToken(city)),
    entry("Capital", cityToken({ ...city, capital: true })),
    entry("Unit, with seat and health", unitToken({ owner: view.seat, kind: "", health: 80, fortified: false })),
    rules.stackSize > 1 && entry("Units on the tile", tag("count", "×3", 0, 0), "-10 -10 20 20"),
    entry("Neutral", unitToken({ owner: 0, kind: "", fortified: false })),
    entry("Move", svg("circle", { class: "move", r: 5 }), "-10 -10 20 20"),
    entry("Attack", svg("circle", { class: "attack", r: 17 })),
    entry("Seen moving", svg("path", { class: `trail ${colour(2)}`, d: "M-11 0H11" }), "-11 -11 22 22"),
    entry("Seen attacking", svg("path", { class: "strike", d: "M-11 0H11" }), "-11 -11 22 22"),
  ];
}

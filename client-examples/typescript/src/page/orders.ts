// The player's pieces, and a button for each command that the referee lists for the selected one.

import type { City, Command, Listing, Rules, Selection, Unit } from "../game/protocol.js";
import { byId, type Child, fill, html } from "./dom.js";
import { aboutItem, aboutWork, needs } from "./help.js";
import { type Ask, giving, on, type Table } from "./table.js";
import { because, forecast, moves, place, title } from "./words.js";

const NAMES_A_NEED = ["REJECTION_REASON_NEEDS_RESEARCH", "REJECTION_REASON_NEEDS_NODE"];

export function drawOrders(table: Table, ask: Ask): void {
  const { rules, view, unit, city, listing } = table;
  const chip = (id: string, label: string, note: string, pressed: boolean, waits: boolean, select: Selection) =>
    html(
      "button",
      { id, class: waits && "waits", "aria-pressed": String(pressed), click: () => ask(() => ({ select })) },
      html("span", {}, label),
      html("small", {}, note),
    );
  const cities = view.cities
    .filter(({ owner }) => owner === view.seat)
    .map((it) => {
      const building = title(it.queue[0] ?? "idle");
      return chip(`city-${it.x}-${it.y}`, cityName(it), building, it === city, !it.queue.length, { city: it });
    });
  const units = view.units
    .filter(({ owner }) => owner === view.seat)
    .map((it) => {
      const waits = !!it.movesLeft && !it.fortified && !it.job;
      return chip(`unit-${it.id}`, title(it.kind), activity(rules, it), it === unit, waits, { unit: it.id });
    });
  fill(byId("pieces"), cities, units);

  const nothing = [html("h2", {}, "Orders"), note("Select one of your units or cities.")];
  fill(
    byId("orders"),
    listing ? (unit ? unitOrders(table, unit, listing, ask) : cityOrders(table, city!, listing, ask)) : nothing,
  );
}

function cityName(city: City): string {
  return `${city.capital ? "Capital" : "City"} ${place(city)}`;
}

function activity(rules: Rules, { job, fortified, aboard, movesLeft }: Unit): string {
  if (job) return `${title(job.work)}, ${job.turnsLeft} to go`;
  return fortified ? "Dug in" : aboard ? "Aboard" : moves(movesLeft, rules);
}

function note(text: string): Child {
  return html("p", { class: "note" }, text);
}

function facts(values: Record<string, Child>): Child {
  const fact = ([name, value]: [string, Child]) => html("div", {}, html("dt", {}, name), html("dd", {}, value));
  return html("dl", {}, Object.entries(values).map(fact));
}

/** What a button says of `command`. Nothing if it is given on the board or in a city's queue. */
function wording({ rules, view }: Table, command: Command): [label: string, about: string] | undefined {
  const { attack, improve, annex, setFocus, setAboard, expected } = command;
  const victim = view.cities.some(on(attack?.target)) ? "city" : view.units.find(on(attack?.target))?.kind;
  const price = `${-(expected?.gold ?? 0)} gold`;
  const words: Partial<Record<NonNullable<Command["kind"]>, [string, string]>> = {
    attack: [`Attack ${title(victim ?? "")} ${place(attack?.target)}`, forecast(command)],
    fortify: ["Fortify", "Defends better until it moves"],
    foundCity: ["Found a city", "Uses this unit up"],
    improve: [`Work: ${title(improve?.work ?? "")}`, aboutWork(rules, improve?.work ?? "")],
    setAboard: [setAboard?.aboard ? "Board the ship" : "Leave the ship", ""],
    annex: [`Annex the village ${place(annex?.village)}`, price],
    rush: ["Rush", `${price} pays for the rest of it`],
    setFocus: [setFocus?.city ? "Grow this city first" : "Stop growing it first", ""],
  };
  return command.kind && words[command.kind];
}

/** The legal commands, and then those that are not, with the reason. */
function buttons(table: Table, { commands, unavailable }: Listing, ask: Ask): Child {
  const button = (command: Command, refusal?: string) => {
    const [label, about] = wording(table, command) ?? [];
    const state = refusal ? { "aria-disabled": "true" } : { click: () => ask(giving(command)) };
    const attributes = { id: `order ${label}`, class: `row ${command.kind}`, ...state };
    return label && html("button", attributes, label, html("small", {}, refusal ? because(refusal) : about));
  };
  return [commands.map((it) => button(it)), unavailable.map((it) => button(it.command!, it.sentence))];
}

function unitOrders(table: Table, unit: Unit, listing: Listing, ask: Ask): Child {
  const canMove = listing.commands.some(({ move }) => move);
  const [left] = moves(unit.movesLeft, table.rules).split(" ");
  return [
    html("h2", {}, `${title(unit.kind)} ${place(unit)}`),
    facts({ Health: unit.health, Attack: unit.attack, Defence: unit.defence, Moves: left }),
    buttons(table, listing, ask),
    note(canMove ? "Choose a dotted tile to move there." : "It cannot move now."),
    note(aboutItem(table.rules, unit.kind)),
  ];
}

/** Gives the command that makes the selected city's queue what `change` makes of it. */
function queueing(change: (queue: string[]) => string[]): (table: Table) => { give: Command | undefined } {
  return ({ city, listing }) => {
    const items = JSON.stringify(change(city?.queue ?? []));
    return { give: listing?.commands.find(({ setQueue }) => JSON.stringify(setQueue?.items) === items) };
  };
}

// The queue has a fixed height, and all that comes and goes is below the menu, so that the menu never shifts.
function cityOrders(table: Table, city: City, listing: Listing, ask: Ask): Child {
  const { rules } = table;
  const control = (id: string, wish: ReturnType<typeof queueing>) => ({
    id,
    "aria-disabled": String(!wish(table).give),
    click: () => ask(wish),
  });
  const queue = city.queue.map((item, index) => {
    const cost = listing.builds.find((option) => option.item === item)?.cost;
    const rest = city.queue.filter((_, other) => other !== index);
    const remove = html("button", { class: "quiet", ...control(`remove ${index}`, queueing(() => rest)) }, "Remove");
    return html("li", {}, title(item), html("small", {}, index ? cost : `${city.progress} of ${cost}`), remove);
  });
  const kinds = { Units: rules.units, Buildings: rules.buildings, Research: rules.researchYield ? [] : rules.research };
  const menu = Object.entries(kinds).map(([heading, items]) => {
    const options = listing.builds
      .filter(({ item, refusal }) => !refusal && items.some(({ name }) => name === item))
      .map(({ item, cost }) => {
        const attributes = { class: "row", "data-item": item, ...control(`add ${item}`, queueing((it) => [...it, item])) };
        return html("button", attributes, title(item), html("b", {}, cost), html("small", {}, aboutItem(rules, item)));
      });
    return options.length > 0 && [html("h3", {}, heading), options];
  });
  const locked = listing.builds
    .filter(({ item, refusal }) => refusal && Object.values(kinds).flat().some(({ name }) => name === item))
    .map(({ item, refusal = "", sentence }) => {
      const why = NAMES_A_NEED.includes(refusal) ? needs(rules, item) : because(sentence);
      return html("li", { class: "note" }, html("b", {}, title(item)), `: ${why} ${aboutItem(rules, item)}`);
    });
  const taken = listing.builds.find(({ refusal }) => refusal === "REJECTION_REASON_JUST_CAPTURED");
  const health = rules.citiesLackHealth ? {} : { Health: city.health, Defence: city.defence };
  return [
    html("h2", {}, cityName(city)),
    facts({ Citizens: city.population, ...health, Production: city.production }),
    html("h3", {}, "Queue"),
    html("ol", { id: "queue" }, queue.length ? queue : html("li", {}, note(taken ? because(taken.sentence) : "Empty."))),
    menu,
    buttons(table, listing, ask),
    city.buildings.map((name) => note(`It has ${title(name)}. ${aboutItem(rules, name)}`)),
    !taken && html("details", {}, html("summary", {}, "What it cannot build, and why"), html("ul", {}, locked)),
  ];
}

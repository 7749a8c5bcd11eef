// The player's pieces, and a button for each command that the referee lists for the selected one.

import type { City, Command, Listing, Unit } from "../game/protocol.js";
import { byId, type Child, fill, html } from "./dom.js";
import { on, type Table } from "./table.js";
import { forecast, place, title } from "./words.js";

export function drawOrders(table: Table): void {
  const { view, unit, city, listing, select } = table;
  const chip = (label: string, note: string, pressed: boolean, waits: boolean, click: () => void) =>
    html(
      "button",
      { class: waits && "waits", "aria-pressed": String(pressed), click },
      html("span", {}, label),
      html("small", {}, note),
    );
  const cities = view.cities
    .filter(({ owner }) => owner === view.seat)
    .map((it) => {
      const label = `${it.capital ? "Capital" : "City"} ${place(it)}`;
      return chip(label, title(it.queue[0] ?? "idle"), it === city, !it.queue.length, () => select({ city: it }));
    });
  const units = view.units
    .filter(({ owner }) => owner === view.seat)
    .map((it) => {
      const waits = !!it.movesLeft && !it.fortified && !it.job;
      return chip(title(it.kind), activity(it), it === unit, waits, () => select({ unit: it.id }));
    });
  fill(byId("pieces"), cities, units);

  const nothing = [html("h2", {}, "Orders"), html("p", { class: "note" }, "Select one of your units or cities.")];
  fill(
    byId("orders"),
    listing ? (unit ? unitOrders(table, unit, listing) : cityOrders(table, city!, listing)) : nothing,
  );
}

function activity({ job, fortified, movesLeft = 0 }: Unit): string {
  if (job) return `${title(job.work)}, ${job.turnsLeft} to go`;
  return fortified ? "Dug in" : `${movesLeft} ${movesLeft === 1 ? "move" : "moves"}`;
}

function facts(values: Record<string, Child>): Child {
  const fact = ([name, value]: [string, Child]) => html("div", {}, html("dt", {}, name), html("dd", {}, value));
  return html("dl", {}, Object.entries(values).map(fact));
}

/** The button for `command`, unless it is given on the board or in a city's queue. */
function button({ view, act }: Table, command: Command): Child {
  const { attack, improve, annex, setFocus, expected } = command;
  const victim = view.cities.some(on(attack?.target)) ? "city" : view.units.find(on(attack?.target))?.kind;
  const labels: Partial<Record<NonNullable<Command["kind"]>, string>> = {
    attack: `Attack ${title(victim ?? "")} ${place(attack?.target)}`,
    fortify: "Fortify",
    foundCity: "Found a city",
    improve: `Work: ${title(improve?.work ?? "")}`,
    annex: `Annex the village ${place(annex?.village)}`,
    rush: "Rush",
    setFocus: setFocus?.city ? "Grow this city first" : "Stop growing it first",
  };
  const label = command.kind && labels[command.kind];
  const note = attack ? forecast(command) : expected?.gold ? `${-expected.gold} gold` : "";
  const attributes = { class: `row ${command.kind}`, click: () => act(command) };
  return label && html("button", attributes, label, html("small", {}, note));
}

function unitOrders(table: Table, unit: Unit, { commands }: Listing): Child {
  const moves = commands.some(({ move }) => move);
  return [
    html("h2", {}, `${title(unit.kind)} ${place(unit)}`),
    facts({ Health: unit.health, Attack: unit.attack, Defence: unit.defence, Moves: unit.movesLeft }),
    commands.map((command) => button(table, command)),
    html("p", { class: "note" }, moves ? "Click a dotted tile to move there." : "It cannot move now."),
  ];
}

function cityOrders(table: Table, city: City, { commands, builds }: Listing): Child {
  const { rules, act } = table;
  const queueing = (items: string[]) => {
    const command = commands.find(({ setQueue }) => JSON.stringify(setQueue?.items) === JSON.stringify(items));
    return { disabled: !command, click: () => act(command!) };
  };
  const queue = city.queue.map((item, index) => {
    const cost = builds.find((option) => option.item === item)?.cost;
    const remove = { class: "quiet", ...queueing(city.queue.filter((_, other) => other !== index)) };
    const progress = html("small", {}, index ? cost : `${city.progress} of ${cost}`);
    return html("li", {}, title(item), progress, html("button", remove, "Remove"));
  });
  const group = (item: string) =>
    rules.units.includes(item) ? "Units" : rules.research.includes(item) ? "Research" : "Buildings";
  const menu = ["Units", "Buildings", "Research"].map((heading) => {
    const options = builds
      .filter(({ item, refusal }) => !refusal && group(item) === heading)
      .map(({ item, cost }) =>
        html("button", { "data-item": item, ...queueing([...city.queue, item]) }, title(item), html("small", {}, cost)),
      );
    return options.length > 0 && [html("h3", {}, heading), html("div", { class: "menu" }, options)];
  });
  return [
    html("h2", {}, `${city.capital ? "Capital" : "City"} ${place(city)}`),
    facts({ Citizens: city.population, Health: city.health, Defence: city.defence, Production: city.production }),
    city.buildings.length > 0 && html("p", { class: "note" }, city.buildings.map(title).join(", ")),
    html("h3", {}, "Queue"),
    queue.length ? html("ol", { id: "queue" }, queue) : html("p", { class: "note" }, "Empty."),
    city.queue.length > 1 && html("button", { class: "row", ...queueing([]) }, "Clear the queue"),
    commands.map((command) => button(table, command)),
    menu,
  ];
}

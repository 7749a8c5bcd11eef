// What the panel says of a unit or a city: what a viewer knows of it, and what its owner planned for it.

/** @import { Child } from "inspector/dom.js" */
/** @import { Decision, Thought, Unit, Update } from "inspector/types.js" */
import { callWords, frames, lastCall, place, scene, setting, thoughtAt, widest } from "inspector/data.js";
import { facts, make } from "inspector/dom.js";
import { caveat, options, orders, ranking } from "inspector/rankings.js";
import { knowsPlansOf, stackAt } from "inspector/selection.js";

/** @typedef {Promise<{ content: Child[], goal?: number | null }>} Plans */

/** @type {(viewer: number, frame: number, tile: number, unit: Unit, update: Update) => Child} */
export function unitFacts(viewer, frame, tile, unit, update) {
  const [kind, stack, isOwn] = [setting.kinds[unit.kind], scene(viewer, frame).units(tile) ?? [], knowsPlansOf(viewer, unit.owner)];
  return facts([
    ["Health", `${unit.health} of ${kind.health}`],
    ["Strength", `attack ${unit.attack}, defence ${unit.defence}${unit.fortified ? ", dug in" : ""}`],
    ["Job", isOwn && unit.job],
    ["Aboard", unit.aboard && "it is the cargo of a ship on this tile"],
    ["Room", isOwn && kind.capacity > 0 && berths(stack)],
    ["On the tile", stack.length > 1 && unitLinks(viewer, frame, tile, update)],
  ]);
}

/** @type {(frame: number, unit: Unit, update: Update) => Plans} */
export async function unitPlans(frame, unit, update) {
  const asked = unit.owner ? lastCall(unit.owner, frame) : -1;
  const thought = asked < 0 ? null : await thoughtAt(asked);
  const task = thought?.tasks.find((assignment) => assignment.unit === unit.id);
  /** @type {(about: { unit: string | null }) => boolean} */
  const concerns = (about) => about.unit === unit.id;
  const goal = typeof task?.goal === "number" ? `, at ${place(task.goal)}` : "";
  const content = [
    facts([
      [thought?.disputed ? "Task today" : "Task", task && task.text + goal],
      ["Planned", task && asked !== frame && jump(asked, update)],
    ]),
    thought && caveat(thought),
    task && !thought?.orders.some(concerns) && remark("It was given no order."),
    !task && !thought?.unplanned && remark(unit.owner ? "No plan here covers it." : "Bandits follow the rules, and have no plan."),
    ...(thought ? [...orders(thought, concerns, ({ text }) => text), ...thought.decisions.filter(concerns).flatMap(ranking), ...options(thought, concerns)] : []),
  ];
  return { content, goal: task?.goal };
}

/** @type {(viewer: number, frame: number, tile: number, update: Update) => Child[]} */
export function cityFacts(viewer, frame, tile, update) {
  const known = scene(viewer, frame);
  const city = known.cities(tile);
  if (!city) return [make("p", {}, "It is founded in this call.")];
  /** @type {(items: number[]) => string} */
  const names = (items) => items.map((item) => setting.items[item]).join(", ");
  const soldiers = `only its soldiers: ${city.health} health in all, at ${city.defence}% of their own defence`;
  return [
    city.last_seen !== null && make("p", { className: "warning" }, `As it was last seen, on turn ${city.last_seen}.`),
    facts([
      ["Size", `${city.population}, production ${city.production}`],
      setting.cities_have_health
        ? ["Health", `${city.health} of ${city.max_health}, defence ${city.defence}`]
        : ["Defence", city.health > 0 ? soldiers : "no soldier, so an enemy takes it by walking in"],
      ["Garrison", known.units(tile) && unitLinks(viewer, frame, tile, update)],
      ["Buildings", names(city.buildings)],
      ["Queue", city.queue.length > 0 && `${names(city.queue)} (${city.progress} spent)`],
    ]),
  ];
}

/**
 * First the ranking that decided what the city builds, and then whatever else this call weighed for it.
 * @type {(frame: number, tile: number, owner: number, update: Update) => Plans}
 */
export async function cityPlans(frame, tile, owner, update) {
  if (owner === 0) return { content: [] };
  /** @type {(about: { city: number | null }) => boolean} */
  const concerns = (about) => about.city === tile;
  /** @type {(decision: Decision) => boolean} */
  const decides = (decision) => concerns(decision) && decision.builds && ["chosen", "today"].includes(decision.outcome);
  const [head] = scene(widest, frame).cities(tile)?.queue ?? [];
  const now = frames[frame].seat === owner ? await thoughtAt(frame) : null;
  const choosesNow = now?.orders.some((order) => concerns(order) && order.kind === "set_queue") || now?.decisions.some((it) => decides(it) && it.outcome === "chosen");
  const earlier = choosesNow || head === undefined ? -1 : callThatQueued(frame, tile, owner, head);
  const then = earlier < 0 ? null : await thoughtAt(earlier);
  /** @type {(thought: Thought, shown: Decision[]) => Child[]} */
  const account = (thought, shown) => {
    const isUnranked = thought.disputed && thought.orders.some((order) => concerns(order) && order.kind === "set_queue") && !shown.some(({ builds }) => builds);
    const told = [...orders(thought, concerns, ({ text }) => text), ...shown.flatMap(ranking), isUnranked && remark("Today's planner ranks no build for it there.")];
    return [(thought === then || !then?.disputed) && caveat(thought), ...told];
  };

  /** @type {Child[]} */
  const content = [];
  if (then) content.push(make("p", {}, `It chose ${setting.items[head]} on `, jump(earlier, update), "."), ...account(then, then.decisions.filter(decides)));
  else if (!choosesNow) content.push(remark(head === undefined ? "It builds nothing." : "No call up to here chose what it builds."));
  if (!now) return { content };

  const weighed = now.decisions.filter(concerns);
  const failed = weighed.filter(({ builds, outcome }) => builds && outcome === "nothing");
  const rest = weighed.filter((decision) => !failed.includes(decision)).toSorted((one, other) => Number(other.builds) - Number(one.builds));
  if (then && (rest.length > 0 || now.orders.some(concerns))) content.push(make("h2", { className: "later" }, "In this call"));
  content.push(...account(now, rest), ...options(now, concerns));
  if (failed.length > 0) content.push(make("details", {}, make("summary", {}, "A ranking of this call from which nothing was taken"), ...failed.flatMap(ranking)));
  return { content };
}

/**
 * The last call before `frame` that put `item` first in a city's queue, or else the one that added it, or -1.
 * @type {(frame: number, tile: number, owner: number, item: number) => number}
 */
function callThatQueued(frame, tile, owner, item) {
  let found = -1;
  for (let at = frame - 1; at >= 0; at--) {
    const items = frames[at].queues.findLast(([city]) => city === tile)?.[1];
    if (!items) continue;
    if (frames[at].seat !== owner || !items.includes(item)) break;
    found = at;
    if (items[0] === item) break;
  }
  return found;
}

/**
 * Every unit that `viewer` sees on `tile`, each a link that selects it.
 * @type {(viewer: number, frame: number, tile: number, update: Update) => HTMLElement}
 */
function unitLinks(viewer, frame, tile, update) {
  const stack = stackAt(viewer, frame, tile).filter(({ seen }) => seen);
  const mixed = stack.some(({ unit }) => unit.owner !== stack[0].unit.owner);
  const links = stack.map(({ unit: { kind, owner, health, aboard }, selection }) => {
    const link = make("button", { className: "link", onclick: () => update({ selection }) }, setting.kinds[kind].name);
    return make("div", {}, link, mixed && ` of seat ${owner}`, stack.length > 1 && `, health ${health}`, aboard && ", aboard");
  });
  return make("div", { className: "stack" }, ...links);
}

/**
 * Cargo belongs to its tile and not to one ship, so the ships of a stack are counted together.
 * @type {(stack: Unit[]) => string}
 */
function berths(stack) {
  const room = stack.reduce((sum, { kind }) => sum + setting.kinds[kind].capacity, 0);
  return `${stack.filter(({ aboard }) => aboard).length} of ${room} berths on this tile are taken`;
}

/** @type {(frame: number, update: Update) => HTMLElement} */
function jump(frame, update) {
  return make("button", { className: "link", onclick: () => update({ frame }) }, `turn ${frames[frame].turn}${callWords(frame)}`);
}

/** @type {(text: string) => HTMLElement} */
function remark(text) {
  return make("p", { className: "soft" }, text);
}

// The side panel: the table of seats, and the call, unit or city that is being looked at.

/** @import { Child } from "inspector/dom.js" */
/** @import { Frame, Order, Scene, State, Thought, Unit, Update } from "inspector/types.js" */
import { callOf, callWords, frames, index, lastCall, place, requestAt, scene, seats, setting, thoughtAt, tiles, widest } from "inspector/data.js";
import { download, facts, make } from "inspector/dom.js";
import { badge } from "inspector/glyphs.js";
import { options, orders, ranking } from "inspector/rankings.js";

/** @type {(frame: number) => HTMLElement[]} */
export function seatRows(frame) {
  const known = scene(widest, frame);
  const rows = seats.flatMap((seat) => {
    const affairs = known.seats(seat);
    const latest = frames.findLast((other, at) => at <= frame && other.seat === seat && other.player);
    const player = latest?.player ?? index.roster.find(([listed]) => listed === seat)?.slice(1);
    const who = player?.join(", ") ?? (!widest ? "external" : affairs?.allies.includes(widest) ? "ally" : "rival");
    const tags = [
      affairs?.out ? ["out", "It has lost or resigned"] : latest?.wake_up && ["▲", "Its wake-up is on"],
      ...(affairs?.truces ?? []).map((rival) => [`●${rival}`, `A truce holds with seat ${rival}`]),
      ...(affairs?.allies ?? []).map((ally) => [`+${ally}`, `It is on a team with seat ${ally}`]),
      frames[frame].seat === 0 && index.winners.includes(seat) && ["won", "It has won the match"],
    ];
    // A single view knows only the public part of a rival's affairs.
    const hidden = widest > 0 && seat !== widest;
    const inner = hidden ? ["?", "?", "?"] : [affairs?.cities, affairs?.units, affairs?.gold];
    const className = frames[frame].seat === seat ? "moving" : affairs?.out ? "out" : "";
    const row = make(
      "tr",
      { className },
      make("td", {}, badge(seat)),
      make("td", { title: who }, who, ...tags.map((tag) => tag && make("span", { className: "tag", title: tag[1] }, tag[0]))),
      ...[affairs?.score, ...inner].map((figure) => make("td", {}, String(figure))),
    );
    if (hidden || !affairs || affairs.out || (setting.yields.length === 0 && !affairs.research)) return [row];
    const stores = setting.yields.map((name, at) => `${affairs.yields[at]} ${name}`).join(", ");
    const text = [stores, affairs.research && `researching ${affairs.research}`].filter(Boolean).join("; ");
    return [row, make("tr", { className: `stores ${className}` }, make("td", {}), make("td", { colSpan: 5 }, text))];
  });
  return [make("tr", {}, ...["Seat", "", "Score", "Cities", "Units", "Gold"].map((title) => make("th", {}, title))), ...rows];
}

/**
 * The tile of what is selected, if it is on the board in this frame.
 * @type {(state: State) => number | undefined}
 */
export function selectedTile({ selection, frame }) {
  const known = scene(widest, frame);
  if (!selection) return undefined;
  if ("city" in selection) return known.cities(selection.city) ? selection.city : undefined;
  return tiles.find((tile) => placeInStack(frame, tile, selection) >= 0);
}

/**
 * What names each unit on `tile` from frame to frame. A view gives foreign units no id, so they go by their place.
 * @type {(frame: number, tile: number) => { owner: number, unit: string }[]}
 */
export function unitSelections(frame, tile) {
  const stack = scene(widest, frame).units(tile) ?? [];
  return stack.map(({ owner, id }, at) => ({ owner, unit: widest && owner !== widest ? `${at} on ${tile}` : id }));
}

/**
 * Where the selected unit is among those on `tile`, or -1.
 * @type {(frame: number, tile: number, selection: { owner: number, unit: string }) => number}
 */
function placeInStack(frame, tile, selection) {
  return unitSelections(frame, tile).findIndex((other) => other.owner === selection.owner && other.unit === selection.unit);
}

/**
 * The panel's content, and the tile that the selected unit's task is about.
 * @type {(state: State, shown: Scene, update: Update) => Promise<{ content: Child[], goal?: number | null }>}
 */
export async function panel(state, shown, update) {
  const { selection, frame } = state;
  const tile = selectedTile(state);
  if (!selection) return { content: await call(frame, update) };
  const close = make("button", { onclick: () => update({ selection: null }), title: "Back to the whole call (Esc)" }, "Close");
  if ("city" in selection && tile !== undefined) return { content: await city(frame, tile, shown, close, update) };
  if ("unit" in selection && tile !== undefined) return unit(frame, tile, placeInStack(frame, tile, selection), close, update);
  return { content: [head(0, "Not on the board", close), make("p", {}, "What was selected does not exist at this point.")] };
}

/** @type {(frame: number, update: Update) => Promise<Child[]>} */
async function call(frame, update) {
  const [now, thought] = [frames[frame], await thoughtAt(frame)];
  if (!thought) return [make("h2", {}, "The end of the record"), make("p", {}, index.result)];
  const [number] = callOf(frame);
  const file = `turn-${now.turn}-seat-${now.seat}${number > 1 ? `-call-${number}` : ""}.json`;
  const save = make("button", { id: "save", onclick: async () => download(file, await requestAt(frame)) }, "Save request");
  /** @type {(order: Order) => Node | string} */
  const title = ({ text, unit: id, city: tile }) => {
    const selection = id !== null ? { owner: now.seat, unit: id } : tile !== null ? { city: tile } : null;
    return selection ? make("button", { className: "link", onclick: () => update({ selection }) }, text) : text;
  };
  return [
    head(now.seat, `Turn ${now.turn}${callWords(frame)}`, now.player && save),
    caveat(thought),
    facts([
      ["Power", now.powers.map(power).join("; ")],
      ["Wake-up", !thought.unplanned && (now.wake_up ? "on" : "off")],
      ["Target", !thought.unplanned && (thought.army?.text ?? "none")],
      ...thought.notes,
      ["Reproduce", now.player && reproduction(file)],
    ]),
    ...orders(thought, () => true, title),
    ...thought.decisions.filter((decision) => decision.unit === null && decision.city === null).flatMap(ranking),
    ...options(thought, () => true),
  ];
}

/** @type {(frame: number, tile: number, at: number, close: Node, update: Update) => Promise<{ content: Child[], goal?: number | null }>} */
async function unit(frame, tile, at, close, update) {
  const stack = scene(widest, frame).units(tile) ?? [];
  const piece = stack[at];
  if (!piece) return { content: [] };
  const kind = setting.kinds[piece.kind];
  const asked = piece.owner ? lastCall(piece.owner, frame) : -1;
  const thought = asked < 0 ? null : await thoughtAt(asked);
  const task = thought?.tasks.find((assignment) => assignment.unit === piece.id);
  /** @type {(about: { unit: string | null }) => boolean} */
  const concerns = (about) => about.unit === piece.id;
  const goal = typeof task?.goal === "number" ? `, at ${place(task.goal)}` : "";
  const content = [
    head(piece.owner, `${kind.name}${thought ? ` ${piece.id}` : ""} at ${place(tile)}`, close),
    facts([
      ["Health", `${piece.health} of ${kind.health}`],
      ["Strength", `attack ${piece.attack}, defence ${piece.defence}${piece.fortified ? ", dug in" : ""}`],
      ["Job", piece.job],
      ["Aboard", piece.aboard && "it is the cargo of a ship on this tile"],
      ["Room", kind.capacity > 0 && berths(stack)],
      ["On the tile", stack.length > 1 && unitLinks(frame, tile, update)],
      [thought?.disputed ? "Task today" : "Task", task && task.text + goal],
      ["Planned", task && asked !== frame && jump(asked, update)],
    ]),
    thought && caveat(thought),
    task && !thought?.orders.some(concerns) && make("p", { className: "soft" }, "It was given no order."),
    !task && !thought?.unplanned && make("p", { className: "soft" }, piece.owner ? "No plan here covers it." : "Bandits follow the rules, and have no plan."),
    ...(thought ? [...orders(thought, concerns, ({ text }) => text), ...thought.decisions.filter(concerns).flatMap(ranking), ...options(thought, concerns)] : []),
  ];
  return { content, goal: task?.goal };
}

/** @type {(frame: number, tile: number, shown: Scene, close: Node, update: Update) => Promise<Child[]>} */
async function city(frame, tile, shown, close, update) {
  const known = scene(widest, frame);
  const [piece, snapshot] = [known.cities(tile), shown.cities(tile)];
  if (!piece) return [];
  const whose = snapshot?.owner ? `a city of seat ${snapshot.owner}` : "a village";
  const seen = typeof snapshot?.last_seen === "number" && `Last seen on turn ${snapshot.last_seen}, as ${whose} of size ${snapshot.population}.`;
  const fogged = snapshot ? seen : "This fog has never shown it.";
  // A city ranks its builds only when it must choose one, so the ranking to show may be an earlier turn's.
  const ranked = frames.findLastIndex((other, at) => at <= frame && other.seat === piece.owner && other.ranked.includes(tile));
  const calls = [...new Set([frames[frame].seat === piece.owner ? frame : -1, ranked])].filter((at) => at >= 0);
  /** @type {(about: { city: number | null }) => boolean} */
  const concerns = (about) => about.city === tile;
  /** @type {(items: number[]) => string} */
  const names = (items) => items.map((item) => setting.items[item]).join(", ");
  const soldiers = `only its soldiers: ${piece.health} health in all, at ${piece.defence}% of their own defence`;
  const accounts = calls.map(async (at) => {
    const thought = await thoughtAt(at);
    if (!thought) return [];
    const when = at !== frame && make("p", { style: "margin-top: 12px" }, "It last chose on ", jump(at, update), ".");
    return [when, caveat(thought), ...orders(thought, concerns, ({ text }) => text), ...thought.decisions.filter(concerns).flatMap(ranking), ...options(thought, concerns)];
  });
  return [
    head(piece.owner, `${piece.capital ? "Capital" : piece.owner ? "City" : "Village"} at ${place(tile)}`, close),
    fogged && make("p", { className: "warning" }, fogged, !widest && " The truth, which this fog hides, follows."),
    facts([
      ["Size", `${piece.population}, production ${piece.production}`],
      setting.cities_have_health
        ? ["Health", `${piece.health} of ${piece.max_health}, defence ${piece.defence}`]
        : ["Defence", piece.health > 0 ? soldiers : "no soldier, so an enemy takes it by walking in"],
      ["Garrison", known.units(tile) && unitLinks(frame, tile, update)],
      ["Buildings", names(piece.buildings)],
      ["Queue", piece.queue.length > 0 && `${names(piece.queue)} (${piece.progress} spent)`],
    ]),
    ...(await Promise.all(accounts)).flat(),
    ranked < 0 && piece.owner > 0 && make("p", { className: "soft" }, "No plan up to here has ranked its builds."),
  ];
}

/**
 * Every unit on `tile`, each a link that selects it.
 * @type {(frame: number, tile: number, update: Update) => HTMLElement}
 */
function unitLinks(frame, tile, update) {
  const [stack, selections] = [scene(widest, frame).units(tile) ?? [], unitSelections(frame, tile)];
  const mixed = stack.some(({ owner }) => owner !== stack[0].owner);
  const links = stack.map(({ kind, owner, health, aboard }, at) => {
    const link = make("button", { className: "link", onclick: () => update({ selection: selections[at] }) }, setting.kinds[kind].name);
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

/** @type {(seat: number, title: string, action: Child) => HTMLElement} */
function head(seat, title, action) {
  return make("div", { className: "head" }, make("h2", {}, badge(seat), title), action);
}

/** @type {(thought: Thought) => Child} */
function caveat({ unplanned, disputed }) {
  const differs = "Today's planner would not play this call as recorded. All but the orders themselves is today's: reasons, tasks, rankings, danger and the army.";
  return (unplanned || disputed) && make("p", { className: "warning" }, unplanned ?? differs);
}

/** @type {(frame: number, update: Update) => HTMLElement} */
function jump(frame, update) {
  return make("button", { className: "link", onclick: () => update({ frame }) }, `turn ${frames[frame].turn}${callWords(frame)}`);
}

/** @type {(power: Frame["powers"][number]) => string} */
function power([rival, percent, inSight]) {
  if (percent !== null) return `${(percent / 100).toFixed(2)} to 1 against seat ${rival}`;
  return `seat ${rival} ${inSight ? "shows no soldier" : "under fog"}`;
}

/** @type {(file: string) => HTMLElement} */
function reproduction(file) {
  const files = Object.entries(setting.files).flatMap(([name, text]) => [
    " ",
    make("button", { className: "link", onclick: () => download(name, text) }, name),
  ]);
  const command = make("code", {}, `rakip plan ${file}${files.length ? " --rules ." : ""}`);
  return make("span", {}, command, files.length > 0 && make("div", { className: "soft" }, "Save beside it:", ...files));
}

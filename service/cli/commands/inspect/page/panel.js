// The side panel: the call, unit or city that is being looked at. What the fog hides is set apart.

/** @import { Child } from "inspector/dom.js" */
/** @import { Frame, Order, State, Update } from "inspector/types.js" */
import { callOf, callWords, frames, index, place, requestAt, scene, setting, thoughtAt, viewerOf, widest } from "inspector/data.js";
import { download, facts, make } from "inspector/dom.js";
import { badge } from "inspector/glyphs.js";
import { cityFacts, cityPlans, unitFacts, unitPlans } from "inspector/pieces.js";
import { caveat, options, orders, ranking } from "inspector/rankings.js";
import { knowsPlansOf, locate } from "inspector/selection.js";

/**
 * The panel's content, the tile to outline, and the one that the selected unit's task is about.
 * @type {(state: State, update: Update) => Promise<{ content: Child[], tile?: number, goal?: number | null }>}
 */
export async function panel(state, update) {
  const [{ selection, frame }, viewer, found] = [state, viewerOf(state), locate(state)];
  const close = make("button", { onclick: () => update({ selection: null }), title: "Back to the whole call (Esc)" }, "Close");
  /** @type {(...content: Child[]) => Child} */
  const behindFog = (...content) => {
    const toggle = make("button", { id: "truth", className: "link", ariaExpanded: String(state.truth), onclick: () => update({ truth: !state.truth }) });
    toggle.textContent = `${state.truth ? "Hide" : "Show"} the truth behind the fog of seat ${viewer}`;
    return !widest && make("div", { className: "truth" }, toggle, ...(state.truth ? content : []));
  };
  if (!selection) {
    const [title, ...rest] = await call(frame, update);
    return { content: knowsPlansOf(viewer, frames[frame].seat) || !frames[frame].seat ? [title, ...rest] : [title, behindFog(...rest)] };
  }
  if (!found) {
    // Whether it is gone or only out of sight is itself something that the fog hides.
    const gone = make("p", {}, "What was selected does not exist at this point.");
    const isKnown = knowsPlansOf(viewer, "owner" in selection ? selection.owner : 0);
    return { content: isKnown ? [head(0, "Not on the board", close), gone] : [head(0, "Not in sight", close), behindFog(gone)] };
  }

  const { tile, seen, unit } = found;
  const owner = (unit ?? scene(widest, frame).cities(tile))?.owner ?? frames[frame].seat;
  /** @type {(knower: number, action: Child) => Child[]} */
  const known = (knower, action) => {
    const id = unit?.owner && knowsPlansOf(knower, owner) ? ` ${unit.id}` : "";
    if (unit) return [head(owner, `${setting.kinds[unit.kind].name}${id} at ${place(tile)}`, action), unitFacts(knower, frame, tile, unit, update)];
    const city = scene(knower, frame).cities(tile);
    const name = !city ? "New city" : city.capital ? "Capital" : city.owner ? "City" : "Village";
    return [head(city?.owner ?? owner, `${name} at ${place(tile)}`, action), ...cityFacts(knower, frame, tile, update)];
  };
  const plans = await (unit ? unitPlans(frame, unit, update) : cityPlans(frame, tile, owner, update));
  if (seen && knowsPlansOf(viewer, owner)) return { content: [...known(viewer, close), ...plans.content], tile, goal: plans.goal };
  const truth = behindFog(...known(widest, null), ...plans.content);
  return seen ? { content: [...known(viewer, close), truth], tile } : { content: [head(0, "Not in sight", close), truth] };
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
      ["Power", powers(now)],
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

/** @type {(seat: number, title: string, action: Child) => HTMLElement} */
function head(seat, title, action) {
  return make("div", { className: "head" }, make("h2", {}, badge(seat), title), action);
}

/** @type {(frame: Frame) => string} */
function powers({ powers: all }) {
  const fogged = all.flatMap(([rival, , inSight]) => (inSight ? [] : [rival]));
  const seen = all.flatMap(([rival, percent, inSight]) => {
    if (percent !== null) return [`${(percent / 100).toFixed(2)} to 1 against seat ${rival}`];
    return inSight ? [`seat ${rival} shows no soldier`] : [];
  });
  return [...seen, fogged.length > 0 && `${fogged.length > 1 ? "seats" : "seat"} ${fogged.join(", ")} under fog`].filter(Boolean).join("; ");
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

// The page's state, the controls that change it, and the order in which all is drawn.

/** @import { Point, Scene, State, Thought, Update } from "inspector/types.js" */
import { describe, drawLand, drawPieces } from "inspector/board.js";
import { callOf, callWords, frames, index, scene, seats, setting, thoughtAt, tiles, viewerOf, widest } from "inspector/data.js";
import { fill, make, part } from "inspector/dom.js";
import { badge } from "inspector/glyphs.js";
import { showLegend } from "inspector/legend.js";
import { drawArmy, drawDanger, drawOrders, drawOutline } from "inspector/overlays.js";
import { panel } from "inspector/panel.js";
import { listenToPlots, planners, showPlots } from "inspector/plots.js";
import { seatRows } from "inspector/seats.js";
import { knowsPlansOf, selectable } from "inspector/selection.js";
import { begin, canvas, fit, listen, reveal, zoom } from "inspector/viewport.js";

const PLAY_STEP_MS = 180;
const ZOOM_STEP = 1.5;
/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const OVERLAYS = /** @type {const} */ (["moves", "danger", "army"]);
const isMatch = widest === 0;
const slider = part("slider", HTMLInputElement);
const tip = part("tip", HTMLElement);

/** @type {State} */
const state = {
  frame: frameInAddress() ?? 0,
  viewer: widest,
  judge: planners[0] ?? 1,
  plot: "scores",
  selection: null,
  truth: false,
  moves: true,
  danger: !isMatch,
  army: true,
};
/** @type {{ thought: Thought | null, goal?: number | null, tile?: number }} */
let drawn = { thought: null };
/** @type {"idle" | "drawing" | "stale"} */
let progress = "idle";
/** @type {number | undefined} */
let player;
/**
 * The tile that the pointer or the keyboard is on.
 * @type {number | null}
 */
let pointed = null;
/** The board was reached by Tab, so the arrows move over its tiles. */
let walksTiles = false;

/** @type {Update} */
const update = (change) => {
  if (typeof change.viewer === "number" && planners.includes(change.viewer)) state.judge = change.viewer;
  Object.assign(state, change);
  state.frame = Math.min(Math.max(state.frame, 0), frames.length - 1);
  // Each fog opens with its truth put away.
  if ("viewer" in change) state.truth = false;
  if ("selection" in change) part("panel", HTMLElement).scrollTop = 0;
  if (progress === "idle") void refresh();
  else progress = "stale";
};

/** @type {[State["viewer"], Node | string, string][]} */
const viewers = [
  [0, "World", "The whole world (0)"],
  ["mover", "Mover", "The fog of whichever seat is to move (F)"],
  ...seats.map((seat) => /** @type {[number, Node, string]} */ ([seat, badge(seat), `The fog of seat ${seat}`])),
];
const viewerButtons = viewers.map(([viewer, face, title]) => make("button", { title, onclick: () => update({ viewer }) }, face));

/**
 * Draws the state. Changes that come in meanwhile are drawn together afterwards, so steps never queue up.
 * @type {() => Promise<void>}
 */
async function refresh() {
  progress = "drawing";
  const now = { ...state };
  const [thought, { content, tile, goal }] = await Promise.all([thoughtAt(now.frame), panel(now, update)]);
  if (/** @type {string} */ (progress) === "stale") return refresh();
  progress = "idle";
  drawn = { thought, goal, tile };
  const [side, focused] = [part("panel", HTMLElement), document.activeElement];
  const hadFocus = side.contains(focused);
  fill(side, ...content);
  if (hadFocus) (document.getElementById(focused?.id ?? "") ?? side).focus({ preventScroll: true });
  fill(part("seats", HTMLElement), ...seatRows(viewerOf(now), now.frame));
  showControls();
  drawBoard();
  showAddress();
}

/** @type {() => Scene} */
function shownScene() {
  return scene(viewerOf(state), state.frame);
}

/** @type {() => void} */
function drawBoard() {
  const [{ pen, shown }, { thought, goal, tile }, known] = [begin(), drawn, shownScene()];
  // A seat's plans belong on its own fog and on the world, and not on a rival's fog.
  const plans = knowsPlansOf(viewerOf(state), frames[state.frame].seat) ? thought : null;
  drawLand(pen, shown, known);
  if (plans && state.danger) drawDanger(pen, plans, known);
  drawPieces(pen, shown, known);
  if (thought && state.moves) drawOrders(pen, thought, known);
  if (plans && state.army) drawArmy(pen, plans);
  if (typeof goal === "number") drawOutline(pen, goal, true);
  if (tile !== undefined) drawOutline(pen, tile, false);
  if (walksTiles && pointed !== null) drawOutline(pen, pointed, true);
  point(pointed);
}

/** @type {(tile: number | null) => void} */
function point(tile) {
  pointed = tile;
  Object.assign(tip, { hidden: tile === null, textContent: tile === null ? "" : describe(shownScene(), tile) });
}

/**
 * Not while it plays, since browsers limit how often an address may change.
 * @type {() => void}
 */
function showAddress() {
  const [{ turn, seat }, [call]] = [frames[state.frame], callOf(state.frame)];
  if (isMatch && player === undefined) history.replaceState(null, "", seat ? `#${turn}:${seat}${call > 1 ? `:${call}` : ""}` : "#end");
}

/** @type {() => void} */
function showControls() {
  const { turn, seat } = frames[state.frame];
  slider.value = String(state.frame);
  part("moment", HTMLElement).textContent = seat ? `Turn ${turn} of ${setting.last_turn}, seat ${seat}${callWords(state.frame)}` : `Turn ${turn}, the end`;
  viewerButtons.forEach((button, at) => (button.ariaPressed = String(viewers[at][0] === state.viewer)));
  for (const overlay of OVERLAYS) part(overlay, HTMLElement).ariaPressed = String(state[overlay]);
  if (index.plots) showPlots(index.plots, state);
}

/**
 * The frame that an address ending in `#TURN:SEAT`, `#TURN:SEAT:CALL` or `#end` names.
 * @type {() => number | undefined}
 */
function frameInAddress() {
  if (location.hash === "#end") return frames.length - 1;
  const [turn, seat, call] = location.hash.slice(1).split(":").map(Number);
  const frame = frames.findIndex((other, at) => other.turn === turn && (!seat || other.seat === seat) && (!call || callOf(at)[0] === call));
  return frame < 0 ? undefined : frame;
}

/** @type {(direction: 1 | -1) => void} */
function stepTurn(direction) {
  const { turn, seat } = frames[state.frame];
  const later = frames.findIndex((other) => other.turn > turn && other.seat === seat);
  const before = frames.findLast((other) => other.turn < turn && other.seat === seat);
  const earlier = frames.findIndex((other) => other.turn === before?.turn && other.seat === seat);
  const frame = direction > 0 ? later : earlier;
  update({ frame: frame < 0 ? state.frame + direction : frame });
}

/** @type {() => void} */
function togglePlay() {
  clearInterval(player);
  const advance = () => (state.frame === frames.length - 1 ? togglePlay() : update({ frame: state.frame + 1 }));
  player = player === undefined ? setInterval(advance, PLAY_STEP_MS) : undefined;
  part("play", HTMLElement).textContent = player === undefined ? "Play" : "Pause";
  showAddress();
}

/**
 * A city first, and then one unit of the tile after another, click by click.
 * @type {(tile: number | null) => void}
 */
function select(tile) {
  point(tile);
  const choices = selectable(state, tile ?? -1);
  const current = choices.findIndex((choice) => JSON.stringify(choice) === JSON.stringify(state.selection));
  update({ selection: choices[(current + 1) % choices.length] ?? null });
}

/** @type {Record<string, () => void>} */
const keys = {
  arrowleft: () => update({ frame: state.frame - 1 }),
  arrowright: () => update({ frame: state.frame + 1 }),
  arrowup: () => stepTurn(-1),
  arrowdown: () => stepTurn(1),
  home: () => update({ frame: 0 }),
  end: () => update({ frame: frames.length }),
  " ": togglePlay,
  escape: () => update({ selection: null }),
  m: () => update({ moves: !state.moves }),
  d: () => update({ danger: !state.danger }),
  a: () => update({ army: !state.army }),
  z: () => (fit(), drawBoard()),
  "+": () => (zoom(ZOOM_STEP), drawBoard()),
  "-": () => (zoom(1 / ZOOM_STEP), drawBoard()),
};
if (isMatch) {
  keys.f = () => update({ viewer: "mover" });
  for (const seat of [0, ...seats]) keys[seat] = () => update({ viewer: seat });
}

canvas.onfocus = () => {
  walksTiles = canvas.matches(":focus-visible");
  const own = tiles.find((tile) => shownScene().cities(tile)?.owner === frames[state.frame].seat);
  if (walksTiles) pointed = drawn.tile ?? pointed ?? own ?? tiles.find((tile) => shownScene().units(tile)) ?? 0;
  drawBoard();
};
canvas.onblur = () => {
  if (walksTiles) pointed = null;
  walksTiles = false;
  drawBoard();
};
canvas.onkeydown = (event) => {
  const step = ARROWS[event.key];
  if (!walksTiles || pointed === null || (!step && event.key !== "Enter")) return;
  event.preventDefault();
  event.stopPropagation();
  if (!step) return select(pointed);
  const [x, y] = [(pointed % setting.width) + step[0], Math.floor(pointed / setting.width) + step[1]];
  if (x >= 0 && x < setting.width && y >= 0 && y < setting.height) pointed = y * setting.width + x;
  reveal(pointed);
  drawBoard();
};
document.onkeydown = (event) => {
  const action = keys[event.key.toLowerCase()];
  const presses = event.key === " " && event.target instanceof HTMLElement && event.target.matches(":is(button, summary):focus-visible");
  const chooses = event.target instanceof HTMLSelectElement && (event.key === " " || event.key in ARROWS);
  if (!action || presses || chooses || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
};
const buttons = { back: "arrowleft", next: "arrowright", play: " ", moves: "m", danger: "d", army: "a", fit: "z", "zoom-in": "+", "zoom-out": "-" };
for (const [id, key] of Object.entries(buttons)) part(id, HTMLElement).onclick = keys[key];
Object.assign(slider, { max: frames.length - 1, oninput: () => update({ frame: slider.valueAsNumber }) });
window.onhashchange = () => update({ frame: frameInAddress() ?? state.frame });
listen({ moved: drawBoard, clicked: select, hovered: point });

const board = `${setting.ruleset}, ${setting.length}, ${setting.width}×${setting.height}`;
const seams = [setting.wraps && "east to west", setting.wraps_y && "north to south"].filter(Boolean);
const wrapping = seams.length > 0 ? `, wrapping ${seams.join(" and ")}` : "";
const others = index.recorded_revisions.filter((revision) => revision !== index.planner_revision);
const cautions = [
  others.length > 0 && `Played by planner revision ${others.join(", ")}; reasons are those of ${index.planner_revision}.`,
  index.disputed_calls > 0 && `Today's planner differs in ${index.disputed_calls} of ${frames.length - 1} calls.`,
].filter(Boolean);
const disputed = () => frames.findIndex((frame, at) => frame.disputed && at > state.frame);
const toDispute = () => update({ frame: disputed() < 0 ? frames.findIndex((frame) => frame.disputed) : disputed() });
document.title = `${board} · Rakip inspector`;
part("summary", HTMLElement).textContent = `Ruleset ${board}${wrapping}. ${index.result ?? `One request, of seat ${widest} on turn ${frames[0].turn}.`}`;
fill(
  part("revision", HTMLElement),
  cautions.join(" "),
  index.disputed_calls > 0 && make("button", { className: "link", style: "margin-left: 8px", onclick: toDispute }, "Show next"),
).hidden = cautions.length === 0;
showLegend();
if (index.plots) {
  fill(part("viewers", HTMLElement), ...viewerButtons);
  listenToPlots(index.plots, update);
} else {
  for (const id of ["timeline", "keys"]) part(id, HTMLElement).hidden = true;
}
update({});

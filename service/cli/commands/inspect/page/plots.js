// Score, cities and power ratio over the match, with wake-ups, truces and captures marked.

/** @import { Mark, Update } from "inspector/types.js" */
import { frames, index, scene, seats } from "inspector/data.js";
import { fill, make, part, svg } from "inspector/dom.js";
import { INK, seatColour } from "inspector/glyphs.js";

/**
 * @typedef {object} Plot
 * @property {{ seat: number, values: (number | null)[] }[]} lines A value for each frame. Null breaks the line.
 * @property {[value: number, label: string][]} ticks From the bottom up. The first and last bound the axis.
 * @property {Mark[]} marks
 * @property {(mark: Mark) => number} level Where on the axis a mark sits.
 */

const MARGIN = { left: 32, right: 20, top: 8, bottom: 16 };
const LABEL_PX = 10;
const MOST_DOUBLINGS = 3;
const SHAPES = { wake: "M0-5L5 4H-5z", truce: "M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0", capture: "M0-4.5L4.5 0L0 4.5L-4.5 0z" };
/** Only a planned seat has ratios of its own. */
export const planners = seats.filter((seat) => frames.some((frame) => frame.seat === seat && frame.player));
const last = Math.max(frames.length - 1, 1);

/** @type {((frame: number) => void)[]} */
let cursors = [];

/** @type {(judge: number, update: Update) => void} */
export function drawPlots(judge, update) {
  const choice = make(
    "select",
    { id: "judge", ariaLabel: "Whose power ratio", onchange: () => update({ judge: Number(choice.value) }) },
    ...planners.map((seat) => make("option", { value: String(seat), selected: seat === judge }, `seat ${seat}`)),
  );
  /** @type {[(Node | string)[], Plot][]} */
  const plots = [
    [["Score", key("wake", "wake-up")], counted("score", (mark) => mark.kind === "wake")],
    [["Cities", key("capture", "capture")], counted("cities", (mark) => mark.kind === "capture")],
    [["Power ratio of", choice, key("truce", "truce")], power(judge)],
  ];
  const areas = plots.map(() => svg("svg", { role: "img" }));
  fill(part("plots", HTMLElement), ...plots.map(([caption], at) => make("figure", {}, make("figcaption", {}, ...caption), areas[at])));
  cursors = plots.map(([, plot], at) => draw(areas[at], plot, update));
}

/** @type {(frame: number) => void} */
export function moveCursors(frame) {
  for (const move of cursors) move(frame);
}

/** @type {(figure: "score" | "cities", marked: (mark: Mark) => boolean) => Plot} */
function counted(figure, marked) {
  const lines = seats.map((seat) => ({ seat, values: frames.map((_, frame) => scene(0, frame).seats(seat)?.[figure] ?? 0) }));
  const most = lines.flatMap(({ values }) => values).reduce((top, value) => Math.max(top, value), 1);
  /** @type {(mark: Mark) => number} */
  const level = ({ seat, frame }) => lines[seat - 1].values[frame + 1];
  return { lines, ticks: steps(most, 3, true).map((value) => [value, String(value)]), marks: index.marks.filter(marked), level };
}

/**
 * The strength of `judge` against each rival as it saw it, in doublings. Under fog there is no line.
 * @type {(judge: number) => Plot}
 */
function power(judge) {
  const lines = seats.filter((seat) => seat !== judge).map((seat) => {
    /** @type {number | null} */
    let percent = null;
    const values = frames.map((frame, at) => {
      if (frame.seat === judge && frame.player) percent = frame.powers.find(([rival]) => rival === seat)?.[1] ?? null;
      if ([judge, seat].some((either) => scene(0, at).seats(either)?.out)) percent = null;
      return percent === null ? null : Math.min(Math.max(Math.log2(percent / 100), -MOST_DOUBLINGS), MOST_DOUBLINGS);
    });
    return { seat, values };
  });
  const truces = index.marks.filter(({ kind, seat, other }) => kind === "truce" && [seat, other].includes(judge));
  // With no ratio to sit on, a mark goes on the time axis.
  /** @type {(mark: Mark) => number} */
  const level = ({ seat, other, frame }) => lines.find((line) => line.seat === seat + other - judge)?.values[frame] ?? -MOST_DOUBLINGS;
  const times = 2 ** MOST_DOUBLINGS;
  return { lines, ticks: [[-MOST_DOUBLINGS, `≤1:${times}`], [0, "1:1"], [MOST_DOUBLINGS, `≥${times}:1`]], marks: truces, level };
}

/**
 * Draws `plot`, and gives what moves its cursor.
 * @type {(area: SVGElement, plot: Plot, update: Update) => (frame: number) => void}
 */
function draw(area, { lines, ticks, marks, level }, update) {
  const [right, bottom] = [area.clientWidth - MARGIN.right, area.clientHeight - MARGIN.bottom];
  const [[low], [high]] = [ticks[0], ticks[ticks.length - 1]];
  /** @type {(frame: number) => number} */
  const x = (frame) => MARGIN.left + ((right - MARGIN.left) * frame) / last;
  /** @type {(value: number) => number} */
  const y = (value) => bottom - ((bottom - MARGIN.top) * (value - low)) / (high - low);
  const turns = steps(frames[frames.length - 1].turn, 5, false).map((turn) => [turn, frames.findIndex((frame) => frame.turn === turn)]);
  const cursor = svg("path", { d: `M0 0V${bottom}`, stroke: INK });
  fill(
    area,
    ...ticks.flatMap(([value, text]) => [
      svg("path", { d: `M${MARGIN.left} ${y(value)}H${right}`, stroke: "#e6e4dd" }),
      svg("text", { x: MARGIN.left - 4, y: y(value) + 3, "text-anchor": "end", fill: "#5d6670" }, text),
    ]),
    svg("text", { x: MARGIN.left, y: bottom + 12, fill: "#5d6670", "text-anchor": "end" }, "turn"),
    ...turns.map(([turn, frame]) => frame > 0 && svg("text", { x: x(frame), y: bottom + 12, "text-anchor": "middle", fill: "#5d6670" }, String(turn))),
    ...lines.map(({ seat, values }) => {
      const d = values.map((value, at) => (value === null ? "" : `${(values[at - 1] ?? null) === null ? "M" : "L"}${x(at)} ${y(value)}`));
      return svg("path", { d: d.join(""), fill: "none", stroke: seatColour(seat), "stroke-width": 1.8 });
    }),
    ...lineEnds(lines, y, bottom).map(([seat, at]) => svg("text", { x: right + 6, y: at + 3, fill: seatColour(seat), "font-weight": 700 }, String(seat))),
    cursor,
    ...marks.map((mark) => {
      const look = { d: SHAPES[mark.kind], fill: seatColour(mark.seat), stroke: "#fff", class: `mark ${mark.kind}` };
      const shape = svg("path", { ...look, transform: `translate(${x(mark.frame)} ${y(level(mark))})` }, svg("title", {}, told(mark)));
      shape.onpointerdown = (event) => {
        event.stopPropagation();
        update({ frame: mark.frame });
      };
      return shape;
    }),
  );
  area.onpointerdown = area.onpointermove = (event) => {
    const across = event.clientX - area.getBoundingClientRect().left;
    if (event.buttons) update({ frame: Math.round(((across - MARGIN.left) / (right - MARGIN.left)) * last) });
  };
  return (frame) => cursor.setAttribute("transform", `translate(${x(frame)})`);
}

/**
 * Each line's seat, and a height near the line's end at which no other label stands.
 * @type {(lines: Plot["lines"], y: (value: number) => number, bottom: number) => number[][]}
 */
function lineEnds(lines, y, bottom) {
  const ends = lines.flatMap(({ seat, values }) => values.flatMap((value) => (value === null ? [] : [[seat, y(value)]])).slice(-1));
  let above = -Infinity;
  return ends
    .toSorted(([, one], [, other]) => one - other)
    .map(([seat, wanted], at) => [seat, (above = Math.min(Math.max(wanted, above + LABEL_PX), bottom - LABEL_PX * (ends.length - 1 - at)))]);
}

/** @type {(kind: Mark["kind"], text: string) => HTMLElement} */
function key(kind, text) {
  const shape = svg("svg", { viewBox: "-6 -6 12 12", style: "display: inline; width: 10px; height: 10px" }, svg("path", { d: SHAPES[kind], fill: "#5d6670" }));
  return make("span", { className: "soft", style: "margin-left: auto; font-weight: 400" }, shape, ` ${text}`);
}

/** @type {(mark: Mark) => string} */
function told({ frame, kind, seat, other }) {
  const deeds = { wake: "wakes up", truce: `accepts the truce of seat ${other}`, capture: other ? `takes a city of seat ${other}` : "takes a village" };
  return `Turn ${frames[frame].turn}: seat ${seat} ${deeds[kind]}`;
}

/**
 * About `count` round steps from 0: up to `most`, or just past it if they must `cover` it.
 * @type {(most: number, count: number, cover: boolean) => number[]}
 */
function steps(most, count, cover) {
  const unit = 10 ** Math.max(0, Math.floor(Math.log10(most / count)));
  const step = unit * ([1, 2, 4, 5].find((factor) => factor * unit * count >= most) ?? 10);
  return Array.from({ length: (cover ? Math.ceil : Math.floor)(most / step) + 1 }, (_, at) => at * step);
}

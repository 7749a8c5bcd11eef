// Shows the plots that `rakip inspect` drew, with a cursor, and leads from them to their moments.

/** @import { Plots, State, Update } from "inspector/types.js" */
import { frames, index, viewerOf } from "inspector/data.js";
import { fill, make, part } from "inspector/dom.js";
import { badge } from "inspector/glyphs.js";

const MARKED = { scores: "wake-up", cities: "capture", powers: "truce" };
const lastTurn = frames[frames.length - 1].turn;
const [choice, judge] = [part("plot", HTMLSelectElement), part("judge", HTMLSelectElement)];
const areas = [part("chances", HTMLElement), part("other", HTMLElement)];
const drawn = ["", ""];

/** Only a planned seat has ratios of its own. */
export const planners = Object.keys(index.plots?.powers ?? {}).map(Number);

/** @type {(plots: Plots, update: Update) => void} */
export function listenToPlots({ swings }, update) {
  fill(judge, ...planners.map((seat) => make("option", { value: String(seat) }, `seat ${seat}`)));
  judge.onchange = () => update({ judge: Number(judge.value) });
  choice.onchange = () => update({ plot: /** @type {State["plot"]} */ (choice.value) });
  const jumps = swings.map(([frame, seat, change]) => {
    const [{ turn }, signed] = [frames[frame], `${change > 0 ? "+" : "−"}${Math.abs(change)}`];
    return make("button", { title: `Turn ${turn}: the chance of seat ${seat} moves by ${signed} points`, onclick: () => update({ frame }) }, `Turn ${turn} `, badge(seat), ` ${signed}`);
  });
  fill(part("swings", HTMLElement), jumps.length > 0 && make("span", { className: "soft" }, "Chances moved most:"), ...jumps);
  for (const area of areas) {
    area.onpointerdown = area.onpointermove = (event) => {
      const [target, base] = [/** @type {Element} */ (event.target).getAttribute("data-target"), area.querySelector(".base")];
      if (!event.buttons || !base) return;
      const { left, width } = base.getBoundingClientRect();
      const turn = Math.min(Math.round(((event.clientX - left) / width) * lastTurn), lastTurn);
      update({ frame: target === null ? frames.findIndex((frame) => frame.turn >= turn) : Number(target) });
    };
  }
}

/** @type {(plots: Plots, state: State) => void} */
export function showPlots(plots, state) {
  [choice.value, judge.value, judge.hidden] = [state.plot, String(state.judge), state.plot !== "powers"];
  part("marked", HTMLElement).textContent = `● ${MARKED[state.plot]}`;
  part("unfogged", HTMLElement).hidden = viewerOf(state) === 0;
  const wanted = [plots.chances, state.plot === "powers" ? (plots.powers[state.judge] ?? "") : plots[state.plot]];
  areas.forEach((area, at) => {
    // The plots hold numbers and the program's own words, and no name from a ruleset.
    if (drawn[at] !== wanted[at]) area.innerHTML = drawn[at] = wanted[at].replace("</svg>", '<path class="cursor"/></svg>');
    const { x, y, width } = /** @type {SVGPathElement | null} */ (area.querySelector(".base"))?.getBBox() ?? new DOMRect();
    area.querySelector(".cursor")?.setAttribute("d", `M${x + (width * frames[state.frame].turn) / lastTurn} 0V${y}`);
  });
}

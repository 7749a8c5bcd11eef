// Orders with their reasons, and decisions with their candidates, term by term.

/** @import { Child } from "inspector/dom.js" */
/** @import { Decision, Order, Score, Thought, Verdict } from "inspector/types.js" */
import { setting } from "inspector/data.js";
import { make } from "inspector/dom.js";

/**
 * By their numbers in `rakip.v1.Op`. Any other adds.
 * @type {Record<number, (value: number) => string>}
 */
const OPERATORS = { 2: (value) => `× ${value}%`, 3: (value) => `× ${value}`, 4: (value) => `÷ ${value}` };

/** The tag on a ranking's best candidate. */
const OUTCOMES = { chosen: "chosen", today: "today's choice, and not what was played", skipped: "skipped by the difficulty's dice", nothing: "not taken" };

/** @type {(thought: Thought) => Child} */
export function caveat({ unplanned, disputed }) {
  const differs = "Today's planner would not play this call as recorded. All but the orders themselves is today's: reasons, tasks, rankings, danger and the army.";
  return (unplanned || disputed) && make("p", { className: "warning" }, unplanned ?? differs);
}

/**
 * The orders of a call that `concerns` picks out: those played, and those that today's planner would give instead.
 * @type {(thought: Thought, concerns: (order: Order) => boolean, title: (order: Order) => Node | string) => Node[]}
 */
export function orders(thought, concerns, title) {
  /** @type {(order: Order) => HTMLElement} */
  const entry = (order) =>
    make(
      "li",
      {},
      title(order),
      order.odds && make("span", { className: "tag odds" }, order.odds),
      order.effect && make("span", { className: "tag" }, order.effect),
      order.reason && make("div", { className: "soft" }, order.reason),
      !order.reason && !thought.unplanned && make("div", { className: "warning" }, "Today's planner would not do this."),
      order.score && terms(order.score),
    );
  /** @type {[string, Order[]][]} */
  const lists = [["Orders", thought.orders.filter(concerns)], ["Today's planner would instead", thought.instead.filter(concerns)]];
  return lists.flatMap(([heading, list]) => (list.length ? [make("h3", {}, heading), make("ol", {}, ...list.map(entry))] : []));
}

/**
 * The host's options that `concerns` picks out, each with why it was or was not chosen.
 * @type {(thought: Thought, concerns: (verdict: Verdict) => boolean) => Node[]}
 */
export function options(thought, concerns) {
  const rows = thought.options.filter(concerns).map(({ actor, name, chosen, outcome, score }) =>
    make(
      "li",
      {},
      `${actor}: ${name}`,
      chosen && make("span", { className: "tag" }, "chosen"),
      score && make("span", { className: "tag" }, `score ${score[0]}`),
      !chosen && make("div", { className: "soft" }, `Chosen? ${outcome}.`),
      score && terms(score),
    ),
  );
  return rows.length ? [make("h3", {}, "The host's options"), make("ol", { className: "options" }, ...rows)] : [];
}

/** @type {(decision: Decision) => Node[]} */
export function ranking({ topic, outcome, scored, excluded, left_out: leftOut }) {
  const best = Math.max(1, ...scored.map(([, [total]]) => total));
  const rows = scored.map(([name, score], rank) =>
    make(
      "li",
      { className: outcome === "chosen" && rank === 0 ? "rank chosen" : "rank" },
      make("span", { className: "name" }, name, rank === 0 && make("span", { className: "tag" }, OUTCOMES[outcome])),
      make("span", { className: "bar", style: `width: ${Math.max(0, (100 * score[0]) / best)}%` }),
      make("b", {}, String(score[0])),
      terms(score),
    ),
  );
  const exclusions = excluded.map(([why, names]) =>
    make("li", { className: "excluded" }, names.join(", "), make("div", { className: "soft" }, `Excluded: ${why}.`)),
  );
  const rest = leftOut > 0 && make("li", { className: "soft" }, `${leftOut} more ranked lower or were excluded.`);
  return [make("h3", {}, setting.topics[topic]), make("ol", {}, ...rows, ...exclusions, rest)];
}

/**
 * The steps that give a score, to be read from left to right.
 * @type {(score: Score) => HTMLElement}
 */
function terms([, steps]) {
  const chips = steps.map(([operator, term, value], at) => {
    const [name, title] = setting.terms[term];
    const step = OPERATORS[operator]?.(value) ?? `${value < 0 ? "− " : at ? "+ " : ""}${Math.abs(value)}`;
    return make("span", { title }, `${step} ${name.replaceAll("_", " ")}`);
  });
  return make("div", { className: "terms" }, ...chips);
}

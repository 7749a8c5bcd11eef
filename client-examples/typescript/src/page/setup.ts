// The set-up screen: a ruleset, a length, and a card for each opponent.

import type { Choice, Rules, Setup } from "../game/protocol.js";
import { badge, byId, fill, html } from "./dom.js";
import { title, yields } from "./words.js";

const MOST_OPPONENTS = 7;
const MIXED = { name: "mixed", description: "One of the personalities, dealt when the match starts." };

function defaults(rules: Rules): Setup {
  const difficulty = (rules.tiers[1] ?? rules.tiers[0]!).name;
  const length = (rules.lengths.find((length) => length.isDefault) ?? rules.lengths[0]!).name;
  return { ruleset: rules.name, length, opponents: [1, 2, 3].map(() => ({ personality: MIXED.name, difficulty })) };
}

export function drawSetup(rulesets: Rules[], start: (setup: Setup) => void, setup = defaults(rulesets[0]!)): void {
  const rules = rulesets.find(({ name }) => name === setup.ruleset)!;
  const { opponents } = setup;

  function change(changes: Partial<Setup>): void {
    const focused = document.activeElement?.id;
    drawSetup(rulesets, start, { ...setup, ...changes });
    if (focused) document.getElementById(focused)?.focus();
  }

  function field(id: string, label: string, choices: Choice[], chosen: string, pick: (name: string) => Partial<Setup>) {
    const options = choices.map(({ name }) => html("option", { value: name, selected: name === chosen }, title(name)));
    const select: HTMLSelectElement = html("select", { id, change: () => change(pick(select.value)) }, options);
    const description = choices.find(({ name }) => name === chosen)?.description;
    return html("div", { class: "field" }, html("label", { for: id }, label), select, html("p", {}, description));
  }

  const boards = rulesets.map(({ name, shape, wraps, localEconomy }) => {
    const board = `${shape === "SHAPE_HEX" ? "Hex" : "Square"} board${wraps ? " that wraps east to west" : ""}`;
    return { name, description: `${board}, ${localEconomy ? "local" : "pooled"} economy.` };
  });
  const lengths = rules.lengths.map(({ name, turns, conquest }) => {
    return {
      name,
      description: `${turns} turns. The ${conquest ? "last seat with a capital" : "highest score"} wins.`,
    };
  });
  const tiers = rules.tiers.map(({ name, description, startBonus }) => {
    return { name, description: description + (yields(startBonus) && ` Starts with ${yields(startBonus)} more.`) };
  });

  const cards = opponents.map((opponent, index) => {
    const seat = index + 2;
    const set = (key: keyof typeof opponent) => (name: string) => ({
      opponents: opponents.map((other) => (other === opponent ? { ...opponent, [key]: name } : other)),
    });
    const click = () => change({ opponents: opponents.filter((other) => other !== opponent) });
    const remove = opponents.length > 1 && html("button", { class: "quiet", click }, "Remove");
    return html(
      "article",
      { class: "card" },
      html("h3", {}, badge(seat), `Seat ${seat}`, remove),
      field(
        `personality-${seat}`,
        "Personality",
        [MIXED, ...rules.personalities],
        opponent.personality,
        set("personality"),
      ),
      field(`difficulty-${seat}`, "Difficulty", tiers, opponent.difficulty, set("difficulty")),
    );
  });

  const add = () => change({ opponents: [...opponents, { ...opponents.at(-1)! }] });
  fill(
    byId("setup-match"),
    field("ruleset", "Ruleset", boards, setup.ruleset, (name) => defaults(rulesets.find((it) => it.name === name)!)),
    field("length", "Length", lengths, setup.length, (length) => ({ length })),
  );
  fill(byId("setup-opponents"), cards);
  fill(
    byId("setup-buttons"),
    html("button", { click: add, disabled: opponents.length >= MOST_OPPONENTS }, "Add an opponent"),
    html("button", { class: "primary", click: () => start(setup) }, "Start the match"),
  );
}

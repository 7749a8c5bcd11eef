// The set-up screen: a ruleset, a length, and a card for each opponent.

import type { Choice, Rules, Setup } from "../game/protocol.js";
import { badge, byId, fill, html, keepingFocus } from "./dom.js";
import { title, yields } from "./words.js";

const MOST_OPPONENTS = 7;
const MIXED = { name: "mixed", description: "One of the personalities, dealt when the match starts." };

const TEAMS = [
  { name: "none", description: "It plays for itself." },
  { name: "yours", description: "Your ally. You share sight, land, truces and victory." },
  { name: "red", description: "Allied with the others of team red." },
  { name: "green", description: "Allied with the others of team green." },
];
const LANDFORMS: Record<string, string> = {
  one_mass: "Land joins every start.",
  continents: "A sea parts the seats.",
  islands: "Small lands, so you will need ships.",
};
const FIRST_OPPONENTS = [1, 2, 3].map(() => ({ personality: "", difficulty: "", team: 0 }));

/** The set-up under `rules`, with as much of what was `chosen` as that ruleset has. */
function fitted(rules: Rules, chosen?: Setup): Setup {
  const kept = (choices: { name: string }[], name?: string) => choices.find((it) => it.name === name)?.name;
  const opponents = (chosen?.opponents ?? FIRST_OPPONENTS).map(({ personality, difficulty, team }) => ({
    personality: kept(rules.personalities, personality) ?? MIXED.name,
    difficulty: kept(rules.tiers, difficulty) ?? (rules.tiers[1] ?? rules.tiers[0]!).name,
    team,
  }));
  const length = kept(rules.lengths, chosen?.length) ?? rules.lengths.find(({ isDefault }) => isDefault)!.name;
  return { ruleset: rules.name, length, landform: rules.landforms[0]!, opponents };
}

export function drawSetup(rulesets: Rules[], start: (setup: Setup) => void, setup = fitted(rulesets[0]!)): void {
  const rules = rulesets.find(({ name }) => name === setup.ruleset)!;
  const { opponents } = setup;

  function change(changes: Partial<Setup>): void {
    keepingFocus(() => drawSetup(rulesets, start, { ...setup, ...changes }), "add");
  }

  function field(id: string, label: string, choices: Choice[], chosen: string, pick: (name: string) => Partial<Setup>) {
    const options = choices.map(({ name }) => html("option", { value: name, selected: name === chosen }, title(name)));
    const select: HTMLSelectElement = html("select", { id, change: () => change(pick(select.value)) }, options);
    const description = choices.find(({ name }) => name === chosen)?.description;
    return html("div", { class: "field" }, html("label", { for: id }, label), select, html("p", {}, description));
  }

  const boards = rulesets.map(({ name, shape, wraps, localEconomy, dice }) => {
    const board = `${shape === "SHAPE_HEX" ? "Hex" : "Square"} board${wraps ? " that wraps east to west" : ""}`;
    return { name, description: `${board}, ${localEconomy ? "local" : "pooled"} economy${dice ? ", fights with dice" : ""}.` };
  });
  const lengths = rules.lengths.map(({ name, turns, conquest }) => {
    return {
      name,
      description: `${turns} turns. The ${conquest ? "last seat with a capital" : "highest score"} wins.`,
    };
  });
  const landforms = rules.landforms.map((name) => ({ name, description: LANDFORMS[name] ?? "" }));
  const tiers = rules.tiers.map(({ name, description, startBonus }) => {
    return { name, description: description + (yields(startBonus) && ` Starts with ${yields(startBonus)} more.`) };
  });

  const cards = opponents.map((opponent, index) => {
    const seat = index + 2;
    const set = (key: keyof typeof opponent) => (value: string | number) => ({
      opponents: opponents.map((other) => (other === opponent ? { ...opponent, [key]: value } : other)),
    });
    const setTeam = (name: string) => set("team")(TEAMS.findIndex((team) => team.name === name));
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
      field(`team-${seat}`, "Team", TEAMS, TEAMS[opponent.team]!.name, setTeam),
    );
  });

  const add = () => change({ opponents: [...opponents, { ...opponents.at(-1)! }] });
  fill(
    byId("setup-match"),
    field("ruleset", "Ruleset", boards, setup.ruleset, (name) => fitted(rulesets.find((it) => it.name === name)!, setup)),
    field("length", "Length", lengths, setup.length, (length) => ({ length })),
    landforms.length > 1 && field("landform", "Land", landforms, setup.landform, (landform) => ({ landform })),
  );
  fill(byId("setup-opponents"), cards);
  fill(
    byId("setup-buttons"),
    html("button", { id: "add", click: add, disabled: opponents.length >= MOST_OPPONENTS }, "Add an opponent"),
    html("button", { class: "primary", click: () => start(setup) }, "Start the match"),
  );
}

// What things do, from DescribeRules.

import type { Rules } from "../game/protocol.js";
import { moves, title, yields } from "./words.js";

type Part = string | number | false | null | undefined;
type Effects = Rules["buildings"][number]["effects"];

const ROLES: Record<string, string> = {
  ROLE_SCOUT: "explores",
  ROLE_SETTLER: "founds a city, and is used up",
  ROLE_MELEE: "fights beside its target",
  ROLE_RANGED: "fights from a distance",
  ROLE_SIEGE: "bombards cities",
  ROLE_SUPPORT: "heals its neighbours",
  ROLE_WORKER: "improves tiles",
  ROLE_TRANSPORT: "a ship",
};
const EFFECTS = {
  populationCap: " citizens at most",
  draw: " production drawn a turn",
  slots: " building slots",
  sight: " sight",
  cityHealth: " city health",
  cityDefencePercent: "% city defence",
  healing: " healing",
  attackPercent: "% attack",
  defencePercent: "% defence",
  cleanPercent: "% against pollution",
  score: " score",
};

function sentence(...parts: Part[]): string {
  const text = parts.filter(Boolean).join("; ");
  return text && `${title(text)}.`;
}

function effects(given: Effects): Part[] {
  if (!given) return [];
  const plain = Object.entries(EFFECTS).map(([key, words]) => [given[key as keyof typeof EFFECTS], words] as const);
  return [
    yields(given.income) && `adds ${yields(given.income)}`,
    yields(given.incomePercent) && `adds ${yields(given.incomePercent, "%")}`,
    ...plain.map(([amount, words]) => amount && `${amount > 0 ? "+" : ""}${amount}${words}`),
  ];
}

function against(what: string, percents: Record<string, number> = {}): Part[] {
  return Object.entries(percents).map(([kind, percent]) => `+${percent}% ${what} against ${kind}`);
}

export function aboutItem(rules: Rules, name: string): string {
  const named = (it: { name: string }) => it.name === name;
  const [unit, building, node] = [rules.units.find(named), rules.buildings.find(named), rules.research.find(named)];
  if (unit) {
    const kind = rules.classes.find((it) => it.name === unit.unitClass);
    return sentence(
      ROLES[unit.role],
      unit.capacity && `carries ${unit.capacity} units`,
      `attack ${unit.attack}, defence ${unit.defence}, ${moves(unit.moves, rules)}`,
      unit.range > 1 && `range ${unit.range}`,
      unit.cityAttackPercent && `+${unit.cityAttackPercent}% against cities`,
      ...against("attack", kind?.attackPercent),
      ...against("defence", kind?.defencePercent),
      unit.movesOrAttacks && "cannot move and attack in one turn",
      unit.citizenCost && `takes ${unit.citizenCost} of the city's citizens`,
      yields(unit.upkeepYields) && `costs ${yields(unit.upkeepYields)} a turn`,
    );
  }
  if (building) {
    const { nearby } = building;
    return sentence(
      building.wonder && "a wonder, built once in a match",
      building.palace && "moves your capital here",
      building.coinagePercent && `turns ${building.coinagePercent}% of production into gold`,
      building.supplies && `acts as ${building.supplies} in all your cities`,
      ...effects(building.effects),
      nearby && `adds ${yields(nearby.income)} for each of up to ${nearby.most} ${nearby.terrain.join(" or ")} beside it`,
      ...against("defence", building.defenceAgainst),
      yields(building.upkeep) && `costs ${yields(building.upkeep)} a turn`,
    );
  }
  const unlocked = [...rules.units, ...rules.buildings, ...rules.works, ...rules.research]
    .filter(({ needsResearch }) => [needsResearch].flat().includes(name))
    .map((it) => it.name);
  return sentence(
    ...effects(node?.effects ?? null),
    unlocked.length && `opens ${unlocked.join(", ")}`,
    node?.doctrine && "closes the other doctrines",
    node?.repeats && "can be repeated",
  );
}

/** What an item lacks, for the two refusals that do not name it. */
export function needs(rules: Rules, name: string): string {
  const named = (it: { name: string }) => it.name === name;
  const unit = rules.units.find(named);
  const { needsResearch = [] } = unit ?? rules.buildings.find(named) ?? rules.research.find(named) ?? {};
  return sentence(`needs ${[needsResearch, unit?.needsNode].flat().filter(Boolean).join(" and ")}`);
}

export function aboutWork(rules: Rules, name: string): string {
  const work = rules.works.find((it) => it.name === name);
  return sentence(`${work?.turns} turns`, work && yields(work.income) && `adds ${yields(work.income)}`);
}

export function aboutOpponents(rules: Rules, length: string): string[] {
  const wakeAfter = rules.lengths.find(({ name }) => name === length)?.wakeAfter;
  return [
    "▲ stronger, ▼ weaker, ! may attack you. These count only its soldiers in sight, and ? means that none is.",
    `Wake-up: after turn ${wakeAfter}, an opponent that is behind grows more aggressive.`,
    rules.truceTurns ? `A truce forbids attacks both ways for ${rules.truceTurns} turns. Gold is paid if it is accepted.` : "",
  ];
}

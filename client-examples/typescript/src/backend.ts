// A backend that plays a four-seat match through Rakip, and shows seat 1 its threat indicator.

import { parseArgs } from "node:util";

import { connect, type Rakip } from "./connection.js";
import type { Threat__Output } from "./generated/rakip/v1/Threat.js";
import { checkSeed } from "./seed.js";

const PLAYER = 1;
const TURNS_BETWEEN_INDICATORS = 10;
const SEATS = [
  { personality: "expansionist", difficulty: "hard" },
  { personality: "defensive", difficulty: "hard" },
  { personality: "opportunist", difficulty: "normal" },
  { personality: "mixed", difficulty: "easy" },
];

function describe({ seat, personality, ratio, wakeUp, targetsYou }: Threat__Output): string {
  let strength = "under fog";
  if (ratio?.kind === "RATIO_KIND_KNOWN") strength = `you have ${ratio.percent}% of its strength`;
  if (ratio?.kind === "RATIO_KIND_UNARMED") strength = "no soldiers in sight";
  return `seat ${seat} (${personality}): ${strength}${wakeUp ? ", awake" : ""}${targetsYou ? ", targets you" : ""}`;
}

async function play(rakip: Rakip, seed: string, ruleset: string, teams: boolean): Promise<void> {
  const seats = SEATS.map((seat, index) => ({ ...seat, team: teams ? 1 + (index % 2) : 0 }));
  const match = await rakip.newMatch({ seed, seats, ruleset });
  const memories = new Map<number, Buffer>();
  let { state, status, stateHash } = match;
  let turnGoesOn = false;

  while (status && !status.outcome) {
    const { turn, seat, step } = status;
    const { view } = await rakip.getView({ state, seat });
    if (seat === PLAYER && !turnGoesOn && turn % TURNS_BETWEEN_INDICATORS === 0) {
      const roster = match.roster.filter((entry) => entry.seat !== PLAYER);
      const { threats } = await rakip.assessThreats({ view, roster });
      console.log(`turn ${turn}, threats to seat ${PLAYER}:`);
      for (const threat of threats) console.log(`  ${describe(threat)}`);
    }

    const entry = match.roster.find((entry) => entry.seat === seat);
    const { commands, memory, askAgain } = await rakip.planTurn({
      view,
      seed,
      personality: entry?.personality,
      difficulty: entry?.difficulty,
      memory: memories.get(seat),
      explain: "EXPLAIN_NONE",
    });
    memories.set(seat, memory);
    // Such a plan does not end the turn. The status then names the same seat, which is asked again.
    turnGoesOn = askAgain;

    const applied = await rakip.applyCommands({ state, seat, step, commands });
    if (applied.rejection) throw new Error(`turn ${turn}, seat ${seat}: rejected: ${applied.rejection.sentence}`);
    ({ state, status, stateHash } = applied);
  }

  const winners = status?.outcome?.winners.map((seat) => `seat ${seat}`).join(" and ") || "nobody";
  console.log(`${winners} won on turn ${status?.turn}; scores [${status?.scores.join(", ")}]`);
  console.log(`final state ${stateHash}`);
}

async function main(): Promise<void> {
  const { server, seed, ruleset, teams } = parseArgs({
    options: {
      server: { type: "string", default: "127.0.0.1:50051" },
      seed: { type: "string", default: "1" },
      ruleset: { type: "string", default: "standard" },
      teams: { type: "boolean", default: false },
    },
  }).values;
  checkSeed(seed);
  const rakip = connect(server, process.env.RAKIP_TOKEN);
  await play(rakip, seed, ruleset, teams).finally(rakip.close);
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});

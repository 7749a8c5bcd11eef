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

async function play(rakip: Rakip, seed: string): Promise<void> {
  const match = await rakip.newMatch({ seed, seats: SEATS });
  const memories = new Map<number, Buffer>();
  let { state, status, stateHash } = match;

  while (status && !status.outcome) {
    const { turn, seat, step } = status;
    const { view } = await rakip.getView({ state, seat });
    if (seat === PLAYER && turn % TURNS_BETWEEN_INDICATORS === 0) {
      const roster = match.roster.filter((entry) => entry.seat !== PLAYER);
      const { threats } = await rakip.assessThreats({ view, roster });
      console.log(`turn ${turn}, threats to seat ${PLAYER}:`);
      for (const threat of threats) console.log(`  ${describe(threat)}`);
    }

    const entry = match.roster.find((entry) => entry.seat === seat);
    const { commands, memory } = await rakip.planTurn({
      view,
      seed,
      personality: entry?.personality,
      difficulty: entry?.difficulty,
      memory: memories.get(seat),
      explain: "EXPLAIN_NONE",
    });
    memories.set(seat, memory);

    const applied = await rakip.applyCommands({ state, seat, step, commands });
    if (applied.rejection) throw new Error(`turn ${turn}, seat ${seat}: rejected: ${applied.rejection.sentence}`);
    ({ state, status, stateHash } = applied);
  }

  const winner = status?.outcome?.winner ? `seat ${status.outcome.winner}` : "nobody";
  console.log(`${winner} won on turn ${status?.turn}; scores [${status?.scores.join(", ")}]`);
  console.log(`final state ${stateHash}`);
}

async function main(): Promise<void> {
  const { server, seed } = parseArgs({
    options: { server: { type: "string", default: "127.0.0.1:50051" }, seed: { type: "string", default: "1" } },
  }).values;
  checkSeed(seed);
  const rakip = connect(server, process.env.RAKIP_TOKEN);
  await play(rakip, seed).finally(rakip.close);
}

main().catch((error: Error) => {
  console.error(error.message);
  process.exitCode = 1;
});

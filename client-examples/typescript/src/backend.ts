// A backend that plays a four-seat match through Rakip, and shows seat 1 its threat indicator.

import { parseArgs } from "node:util";

import { connect, type Rakip } from "./connection.js";
import type { Threat__Output } from "./generated/rakip/v1/Threat.js";
import { checkSeed } from "./seed.js";

const PLAYER = 1;
// The seats' turns between two indicators.
const TURNS_IN_A_CALL = 40;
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
  const always = { seed, roster: match.roster, viewers: [PLAYER], maxTurns: TURNS_IN_A_CALL };
  const rivals = match.roster.filter((entry) => entry.seat !== PLAYER);
  let { state, status, stateHash, viewers } = match;
  let memories = {};

  while (status && !status.outcome) {
    const request = { ...always, state, step: status.step, memories };
    ({ state, status, stateHash, viewers, memories } = await rakip.playOpponents(request));
    const { threats } = await rakip.assessThreats({ view: viewers[0]?.view, roster: rivals });
    console.log(`turn ${status?.turn}, threats to seat ${PLAYER}:`);
    for (const threat of threats) console.log(`  ${describe(threat)}`);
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

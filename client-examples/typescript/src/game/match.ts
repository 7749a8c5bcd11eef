// A match between one person and computer seats. A `Match` never changes: each step gives a new one,
// so a call that fails halfway leaves the stored match as it was.

import type { Rakip } from "../connection.js";
import type { Command } from "../generated/rakip/v1/Command.js";
import type { RosterEntry__Output } from "../generated/rakip/v1/RosterEntry.js";
import { Refusal } from "./http.js";
import type { Scene, Setup } from "./protocol.js";

const PLAYER = 1;

export interface Match extends Readonly<Pick<Scene, "status" | "view" | "events">> {
  // These four stay on the backend. The state is the whole world, and the seed would rebuild the map.
  readonly state: Buffer;
  readonly seed: string;
  readonly roster: RosterEntry__Output[];
  readonly memories: Readonly<Record<number, Buffer>>;
}

export async function start(rakip: Rakip, seed: string, { ruleset, length, opponents }: Setup): Promise<Match> {
  const seats = [{ external: true }, ...opponents.map(({ personality, difficulty }) => ({ personality, difficulty }))];
  const { state, status, roster, viewers } = await rakip.newMatch({ seed, ruleset, length, seats, viewers: [PLAYER] });
  const { view } = viewers[0]!;
  return { state, seed, roster, memories: {}, status: status!, view: view!, events: [] };
}

/** Applies the player's command. If it ends the turn, the opponents then play theirs. */
export async function act(rakip: Rakip, before: Match, step: string, command: Command): Promise<Match> {
  let match = await apply(rakip, command.endTurn ? { ...before, events: [] } : before, PLAYER, step, [command]);
  // A plan that sets `askAgain` leaves its seat to move, so this loop asks that seat again.
  while (!match.status.outcome && !match.view.out && match.status.seat !== PLAYER) {
    match = await playOpponent(rakip, match);
  }
  return match;
}

async function playOpponent(rakip: Rakip, match: Match): Promise<Match> {
  const { state, seed, status, roster, memories } = match;
  const { seat, personality, difficulty } = roster.find((entry) => entry.seat === status.seat)!;
  const { view } = await rakip.getView({ state, seat });
  const request = { view, seed, personality, difficulty, memory: memories[seat] };
  const { commands, memory } = await rakip.planTurn({ ...request, explain: "EXPLAIN_NONE" });
  return apply(rakip, { ...match, memories: { ...memories, [seat]: memory } }, seat, status.step!, commands);
}

async function apply(rakip: Rakip, match: Match, seat: number, step: string, commands: Command[]): Promise<Match> {
  const applied = await rakip.applyCommands({ state: match.state, seat, step, commands, viewers: [PLAYER] });
  if (applied.rejection) throw new Refusal(422, applied.rejection.sentence);
  const { view, events } = applied.viewers[0]!;
  return { ...match, state: applied.state, status: applied.status!, view: view!, events: [...match.events, ...events] };
}

/** The player's share of a match. The indicator and the commands are made from the player's view alone. */
export async function scene(rakip: Rakip, id: string, { status, view, events, roster }: Match): Promise<Scene> {
  const [{ threats }, { commands }] = await Promise.all([
    rakip.assessThreats({ view, roster }),
    rakip.listCommands({ view }),
  ]);
  return { id, status, view, events, threats, commands: status.outcome ? [] : commands };
}

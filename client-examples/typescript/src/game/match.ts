// A match between one person and computer seats. A `Match` never changes: each step gives a new one,
// so a call that fails halfway leaves the stored match as it was.

import type { Rakip } from "../connection.js";
import type { Command } from "../generated/rakip/v1/Command.js";
import type { PlayOpponentsResponse__Output as Played } from "../generated/rakip/v1/PlayOpponentsResponse.js";
import type { RosterEntry__Output } from "../generated/rakip/v1/RosterEntry.js";
import { Refusal } from "./http.js";
import type { Scene, Setup } from "./protocol.js";

const PLAYER = 1;

export interface Match extends Readonly<Pick<Scene, "status" | "view" | "events" | "resigned">> {
  // These four stay on the backend. The state is the whole world, and the seed would rebuild the map.
  readonly state: Buffer;
  readonly seed: string;
  readonly roster: RosterEntry__Output[];
  readonly memories: Readonly<Record<number, Buffer>>;
}

export async function start(rakip: Rakip, seed: string, setup: Setup): Promise<Match> {
  const { ruleset, length, landform } = setup;
  const computers = setup.opponents.map(({ personality, difficulty, team }) => ({ personality, difficulty, team }));
  const seats = [{ external: true, team: 1 }, ...computers];
  const request = { seed, ruleset, length, landform, seats, viewers: [PLAYER] };
  const { state, status, roster, viewers } = await rakip.newMatch(request);
  const { view } = viewers[0]!;
  return { state, seed, roster, memories: {}, status: status!, view: view!, events: [], resigned: false };
}

/** Applies the player's command. If it ends the turn, the opponents then play theirs. */
export async function act(rakip: Rakip, before: Match, step: string, command: Command): Promise<Match> {
  const viewers = [PLAYER];
  const applied = await rakip.applyCommands({ state: before.state, seat: PLAYER, step, commands: [command], viewers });
  if (applied.rejection) throw new Refusal(422, applied.rejection.sentence);
  let match = after({ ...before, events: command.endTurn ? [] : before.events, resigned: !!command.resign }, applied);
  while (!match.status.outcome && !match.view.out && match.status.seat !== PLAYER) {
    const { state, status, seed, roster, memories } = match;
    const played = await rakip.playOpponents({ state, step: status.step, seed, roster, memories, viewers });
    match = after({ ...match, memories: played.memories }, played);
  }
  return match;
}

function after(match: Match, { state, status, viewers }: Pick<Played, "state" | "status" | "viewers">): Match {
  const { view, events } = viewers[0]!;
  return { ...match, state, status: status!, view: view!, events: [...match.events, ...events] };
}

/** The player's share of a match. The indicator and the commands are made from the player's view alone. */
export async function scene(rakip: Rakip, id: string, match: Match): Promise<Scene> {
  const { status, view, events, roster, resigned } = match;
  const [{ threats }, listed] = await Promise.all([rakip.assessThreats({ view, roster }), rakip.listCommands({ view })]);
  const own = status.outcome || view.out ? { commands: [], builds: [], unavailable: [] } : listed;
  return { id, status, view, events, threats, own, resigned };
}

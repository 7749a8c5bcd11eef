// A match between one person and computer seats. A `Match` never changes: each step gives a new one,
// so a call that fails halfway leaves the stored match as it was.

import type { Rakip } from "../connection.js";
import type { Command } from "../generated/rakip/v1/Command.js";
import type { PlayOpponentsResponse__Output as Played } from "../generated/rakip/v1/PlayOpponentsResponse.js";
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
  const viewers = [PLAYER];
  const applied = await rakip.applyCommands({ state: before.state, seat: PLAYER, step, commands: [command], viewers });
  if (applied.rejection) throw new Refusal(422, applied.rejection.sentence);
  let match = after(command.endTurn ? { ...before, events: [] } : before, applied);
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
export async function scene(rakip: Rakip, id: string, { status, view, events, roster }: Match): Promise<Scene> {
  const [{ threats }, { commands }] = await Promise.all([
    rakip.assessThreats({ view, roster }),
    rakip.listCommands({ view }),
  ]);
  return { id, status, view, events, threats, commands: status.outcome ? [] : commands };
}

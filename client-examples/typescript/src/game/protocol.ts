// All that passes between the backend and the page.

import type { Command__Output as Command } from "../generated/rakip/v1/Command.js";
import type { Event__Output as Event } from "../generated/rakip/v1/Event.js";
import type { ListCommandsResponse__Output as Listing } from "../generated/rakip/v1/ListCommandsResponse.js";
import type { Ruleset__Output } from "../generated/rakip/v1/Ruleset.js";
import type { Status__Output as Status } from "../generated/rakip/v1/Status.js";
import type { Threat__Output as Threat } from "../generated/rakip/v1/Threat.js";
import type { Tile__Output as Tile } from "../generated/rakip/v1/Tile.js";
import type { View__Output as View } from "../generated/rakip/v1/View.js";

export type { Command, Event, Listing, Threat, Tile, View };
export type Unit = View["units"][number];
export type City = View["cities"][number];

export interface Choice {
  name: string;
  description: string;
}

/** A ruleset without its files, and without the weights and knobs of its opponents. */
export interface Rules extends Omit<Ruleset__Output, "rulesToml" | "opponentsToml" | "personalities" | "tiers"> {
  personalities: Choice[];
  tiers: (Choice & Pick<Ruleset__Output["tiers"][number], "startBonus">)[];
}

export interface Setup {
  ruleset: string;
  length: string;
  landform: string;
  /** The player is on team 1, and 0 is no team. */
  opponents: { personality: string; difficulty: string; team: number }[];
}

/** One of the player's units or cities. */
export interface Selection {
  unit?: string;
  city?: Tile;
}

/** What the player may know of a match. */
export interface Scene {
  id: string;
  status: Status;
  view: View;
  /** What the player saw since it last ended a turn. */
  events: Event[];
  threats: Threat[];
  /** What the seat itself may and may not do: truces, research, ending the turn and so on. */
  own: Listing;
  resigned: boolean;
}

/** Each is `POST /api/NAME`, with JSON both ways. A failure is `{error}`. */
export interface Api {
  rules(request: object): Promise<Rules[]>;
  start(request: Setup): Promise<Scene>;
  scene(request: { id: string }): Promise<Scene>;
  list(request: { id: string; selection: Selection }): Promise<Listing>;
  act(request: { id: string; step: string; command: Command }): Promise<Scene>;
}

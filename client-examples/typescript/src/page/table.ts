// What the parts of the page draw from, and what they may ask of it.

import type { City, Command, Listing, Rules, Scene, Selection, Tile, Unit } from "../game/protocol.js";

export interface Table extends Scene {
  rules: Rules;
  /** The selected piece, if there is one, and its legal commands. */
  unit?: Unit;
  city?: City;
  listing?: Listing;
  select(selection: Selection): void;
  act(command: Command): void;
}

/** Tests whether something is on `tile`. */
export function on(tile: Tile | null | undefined): (other: Tile | null | undefined) => boolean {
  return (other) => !!tile && other?.x === tile.x && other?.y === tile.y;
}

/** The tile on which a click gives `command`. */
export function aim({ move, attack }: Command): Tile | null | undefined {
  return move?.path.at(-1) ?? attack?.target;
}

// What the parts of the page draw from, and what they may ask for.

import type { City, Command, Listing, Rules, Scene, Selection, Tile, Unit } from "../game/protocol.js";

export interface Table extends Scene {
  rules: Rules;
  /** The selected piece, if there is one, and its legal commands. */
  unit?: Unit;
  city?: City;
  listing?: Listing;
}

/** What a click or a key comes to: a new selection, a command, or nothing. */
export type Wish = { select: Selection } | { give: Command | undefined } | undefined;

/** Clicks wait their turn, so each is decided on the table as it is by then. */
export type Ask = (decide: (table: Table) => Wish) => void;

/** What a command does, whatever it is expected to lead to. */
export function identity(command: Command): string {
  return JSON.stringify({ ...command, expected: null });
}

/** Gives `command`, if it is still legal when its turn comes. */
export function giving(command: Command): (table: Table) => Wish {
  return ({ own, listing }) => {
    const legal = [...own.commands, ...(listing?.commands ?? [])];
    return { give: legal.find((other) => identity(other) === identity(command)) };
  };
}

/** Tests whether something is on `tile`. */
export function on(tile: Tile | null | undefined): (other: Tile | null | undefined) => boolean {
  return (other) => !!tile && other?.x === tile.x && other?.y === tile.y;
}

/** The tile on which a click gives `command`. */
export function aim({ move, attack }: Command): Tile | null | undefined {
  return move?.path.at(-1) ?? attack?.target;
}

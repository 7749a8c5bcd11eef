// The table of seats, as the fog that is shown knows it.

import { frames, index, scene, seats, setting } from "inspector/data.js";
import { make } from "inspector/dom.js";
import { badge } from "inspector/glyphs.js";

/** @type {(viewer: number, frame: number) => HTMLElement[]} */
export function seatRows(viewer, frame) {
  const known = scene(viewer, frame);
  const rows = seats.flatMap((seat) => {
    const affairs = known.seats(seat);
    const latest = frames.findLast((other, at) => at <= frame && other.seat === seat && other.player);
    const player = latest?.player ?? index.roster.find(([listed]) => listed === seat)?.slice(1);
    // A seat knows only the public part of another's affairs.
    const hidden = viewer > 0 && seat !== viewer;
    const who = hidden ? (known.seats(viewer)?.allies.includes(seat) ? "ally" : "rival") : (player?.join(", ") ?? "external");
    const tags = [
      affairs?.out ? ["out", "It has lost or resigned"] : !hidden && latest?.wake_up && ["▲", "Its wake-up is on"],
      ...(affairs?.truces ?? []).map((rival) => [`●${rival}`, `A truce holds with seat ${rival}`]),
      ...(affairs?.allies ?? []).map((ally) => [`+${ally}`, `It is on a team with seat ${ally}`]),
      frames[frame].seat === 0 && index.winners.includes(seat) && ["won", "It has won the match"],
    ];
    const inner = hidden ? ["?", "?", "?"] : [affairs?.cities, affairs?.units, affairs?.gold];
    const className = frames[frame].seat === seat ? "moving" : affairs?.out ? "out" : "";
    const row = make(
      "tr",
      { className },
      make("td", {}, badge(seat)),
      make("td", { title: who }, who, ...tags.map((tag) => tag && make("span", { className: "tag", title: tag[1] }, tag[0]))),
      ...[affairs?.score, ...inner].map((figure) => make("td", {}, String(figure))),
    );
    if (hidden || !affairs || affairs.out || (setting.yields.length === 0 && !affairs.research)) return [row];
    const stores = setting.yields.map((name, at) => `${affairs.yields[at]} ${name}`).join(", ");
    const text = [stores, affairs.research && `researching ${affairs.research}`].filter(Boolean).join("; ");
    return [row, make("tr", { className: `stores ${className}` }, make("td", {}), make("td", { colSpan: 5 }, text))];
  });
  return [make("tr", {}, ...["Seat", "", "Score", "Cities", "Units", "Gold"].map((title) => make("th", {}, title))), ...rows];
}

// Messages in English.

import type { Command, Event, Rules, Threat, Tile, View } from "../game/protocol.js";

export function title(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

export function place(tile: Tile | null | undefined): string {
  return `(${tile?.x}, ${tile?.y})`;
}

export function yields(amounts: Rules["legend"][number]["income"], unit = ""): string {
  const { others, ...basic } = amounts ?? {};
  const parts = Object.entries({ ...basic, ...others }).filter(([, amount]) => amount);
  return parts.map(([name, amount]) => `${amount}${unit} ${name}`).join(", ");
}

export function moves(parts: number | undefined, rules: Rules): string {
  const whole = Number(((parts ?? 0) / rules.moveParts).toFixed(1));
  return `${whole} ${whole === 1 ? "move" : "moves"}`;
}

/** The referee's reason for a refusal, which speaks of "the seat", as a sentence to the player. */
export function because(reason: string): string {
  const verbs: Record<string, string> = { has: "have", does: "do", lacks: "lack" };
  const yours = reason.replace("the seat's", reason.endsWith("the seat's") ? "yours" : "your");
  return `${title(yours.replace(/the seat (\w+)/, (_, verb: string) => `you ${verbs[verb] ?? verb}`))}.`;
}

export function power({ ratio }: Threat): string {
  if (ratio?.kind === "RATIO_KIND_KNOWN") return `Your army is ${ratio.percent}% as strong as its soldiers in sight`;
  return `${ratio?.kind === "RATIO_KIND_UNARMED" ? "No soldiers in sight" : "Under fog"}, so its strength is unknown`;
}

export function forecast({ expected }: Command): string {
  if (!expected) return "";
  if (expected.winPercent !== undefined) return `${expected.winPercent}% to win`;
  const { damage, counterDamage, destroysTarget, losesAttacker, captures } = expected;
  const results = [captures && "captures it", destroysTarget && "destroys it", losesAttacker && "your unit dies"];
  return [`Deals ${damage}`, `takes ${counterDamage}`, ...results].filter(Boolean).join(", ");
}

/** A sentence for the log, or nothing for an event that is not worth a line. */
export function tell(event: Event, view: View): string | undefined {
  const name = (seat?: number, neutral = "bandits"): string =>
    seat === undefined ? "someone unseen" : seat === view.seat ? "you" : seat ? `seat ${seat}` : neutral;
  const [who, whom, at] = [title(name(event.seat)), name(event.other, "a neutral"), place(event.at)];
  const { amount } = event;
  const item = title(event.item || "a unit");
  const reward = yields(event.reward) && `: ${yields(event.reward)}`;
  const own = event.seat === view.seat;
  const sentences: Record<string, string | undefined> = {
    MOVED: own ? undefined : `${item} moved to ${place(event.path.at(-1))}`,
    ATTACKED: `${who} hit ${whom}${event.at ? ` at ${at}` : ""} for ${amount}`,
    STRUCK_BACK: `${item} took ${amount} in return`,
    UNIT_LOST: `${item} was destroyed at ${at}`,
    FORTIFIED: own ? undefined : `${item} dug in at ${at}`,
    UNIT_RAISED: `${item} was raised at ${at}`,
    DISBANDED: `${item} was lost, since its upkeep went unpaid`,
    EVICTED: `${item} had to move to ${at}`,
    CITY_FOUNDED: `${who} founded a city at ${at}`,
    CITY_CAPTURED: `${who} took the city at ${at} from ${whom}`,
    CITY_ABANDONED: `The city at ${at} became a village`,
    VILLAGE_ANNEXED: `${who} annexed the village at ${at}`,
    CITY_GREW: `The city at ${at} grew to ${amount}`,
    CITY_STARVED: `The city at ${at} starved to ${amount}`,
    COMPLETED: `${item} is finished`,
    DROPPED: `The city at ${at} can no longer build ${item}`,
    WONDER_FINISHED: `The wonder ${item} has been built`,
    CAPITAL_MOVED: `${who} moved the capital to ${at}`,
    TILE_IMPROVED: `A worker finished its job at ${at}`,
    POLLUTED: `The tile at ${at} was polluted`,
    RUIN_EXPLORED: `${who} explored a ruin${reward}`,
    CAMP_CLEARED: `${who} cleared a camp${reward}`,
    PLUNDERED: `${who} plundered ${amount} gold from ${whom}`,
    MET: `${who} met ${whom}`,
    TRUCE_OFFERED: `${who} offered ${whom} a truce, with ${amount} gold`,
    TRUCE_ACCEPTED: `${who} accepted a truce with ${whom}`,
    TRUCE_DECLINED: `${who} declined a truce with ${whom}`,
    TRUCE_ENDED: `The truce between ${name(event.seat)} and ${whom} ran out`,
    SEAT_OUT: `${who} went out of the match`,
  };
  return sentences[event.kind.replace("EVENT_KIND_", "")];
}

// How the match stands: the score strip, the threat indicator, the log and the result.

import type { Command, Threat, View } from "../game/protocol.js";
import { badge, byId, type Child, fill, html } from "./dom.js";
import type { Table } from "./table.js";
import { power, tell, title } from "./words.js";

export function drawStanding(table: Table): void {
  const { rules, view, status, threats, events, commands, act } = table;
  const turns = rules.lengths.find(({ name }) => name === view.length)?.turns;
  fill(byId("turn"), html("b", {}, `Turn ${status.turn}`), ` of ${turns}`);
  fill(
    byId("scores"),
    status.scores.map((score, index) => {
      const seat = index + 1;
      const threat = threats.find((threat) => threat.seat === seat);
      return html(
        "li",
        {},
        badge(seat),
        threat ? mark(threat) : html("small", {}, seat === view.seat ? "You" : "Out"),
        score,
      );
    }),
  );

  const { food, production, gold, research } = view.holdings!;
  const stores = rules.localEconomy ? { gold } : { food, production, gold };
  fill(
    byId("stores"),
    Object.entries(stores).map(([name, amount]) => html("span", {}, html("b", {}, amount), ` ${name}`)),
  );
  const known = Object.entries(research).map(([name, level]) => title(name) + (level > 1 ? ` ${level}` : ""));
  const idle = commands.find(({ setIdleDefault }) => setIdleDefault);
  const box = idle && html("input", { type: "checkbox", checked: !idle.setIdleDefault!.on, click: () => act(idle) });
  fill(
    byId("research"),
    html("p", { class: "note" }, `Research: ${known.sort().join(", ") || "none yet"}.`),
    box && html("label", { class: "note" }, box, "Idle cities do research"),
  );

  // At a large table the list scrolls, so those that the player has dealings with come first.
  const remoteness = (rival: View["rivals"][number]): number => (rival.out ? 2 : rival.met ? 0 : 1);
  fill(
    byId("opponents"),
    [...view.rivals].sort((one, other) => remoteness(one) - remoteness(other)).map((rival) => opponent(table, rival)),
  );
  const lines = events
    .map((event) => {
      const text = tell(event, view);
      return (
        text &&
        html("li", {}, event.seat === undefined ? html("span", { class: "badge" }, "?") : badge(event.seat), text)
      );
    })
    .filter(Boolean);
  fill(byId("events"), lines.length ? lines : html("li", { class: "note" }, "Nothing that you could see."));
  byId("events").scrollTop = byId("events").scrollHeight;
}

/** The threat mark. Its sign says the same as its colour. */
function mark(threat: Threat): HTMLElement {
  const { kind, percent = Infinity } = threat.ratio!;
  let [level, sign] = percent < 100 ? ["stronger", "▲"] : percent === 100 ? ["level", "="] : ["weaker", "▼"];
  if (kind === "RATIO_KIND_UNDER_FOG") [level, sign] = ["unknown", "?"];
  if (threat.targetsYou) [level, sign] = ["hunting", "!"];
  const label = power(threat) + (threat.targetsYou ? ", and it targets you" : "");
  return html("span", { class: `threat ${level}`, role: "img", title: label, "aria-label": label }, sign);
}

function opponent({ view, threats, commands, act }: Table, rival: View["rivals"][number]): Child {
  const { seat, truceTurns, offerMade, offerReceived } = rival;
  const threat = threats.find((threat) => threat.seat === seat);
  if (!threat) return html("li", { class: "note" }, html("h3", {}, badge(seat), "Out of the match"));
  const flag = (kind: string, text: string) => html("span", { class: `flag ${kind}` }, text);
  const listed = (kind: "offerTruce" | "acceptTruce" | "declineTruce") =>
    commands.find((it) => it[kind]?.rival === seat);
  const answer = (label: string, command?: Command) => command && html("button", { click: () => act(command) }, label);

  const offer = listed("offerTruce");
  const gold = html("input", {
    type: "number",
    value: 0,
    min: 0,
    max: view.holdings!.gold,
    "aria-label": "Gold to offer",
  });
  const click = () =>
    gold.reportValidity() && act({ ...offer!, offerTruce: { rival: seat, gold: Number(gold.value) } });
  return html(
    "li",
    { "data-seat": seat },
    html("h3", {}, badge(seat), title(threat.personality), mark(threat)),
    html("p", { class: "power" }, power(threat)),
    threat.wakeUp ? flag("awake", "Wake-up on") : flag("", "Wake-up off"),
    threat.targetsYou && flag("hunting", "Targets you"),
    truceTurns > 0 && flag("truce", `Truce, ${truceTurns} to go`),
    offerMade !== undefined && flag("truce", "Truce offered"),
    offerReceived !== undefined && flag("truce", `Offers a truce and ${offerReceived} gold`),
    html(
      "div",
      { class: "truces" },
      offer && [html("button", { click }, "Offer a truce"), "with", gold, "gold"],
      answer("Accept", listed("acceptTruce")),
      answer("Decline", listed("declineTruce")),
    ),
  );
}

export function drawResult({ view, status, threats }: Table): void {
  const { winner, winners, ending } = status.outcome ?? {};
  const headline =
    winners?.includes(view.seat!) ? "You won" : winner ? `Seat ${winner} won` : ending ? "Nobody won" : "You are out";
  const causes: Record<string, string> = {
    ENDING_SCORE: "The last turn is over, and the highest score wins.",
    ENDING_LAST_STANDING: `Every other seat was out by turn ${status.turn}.`,
    ENDING_UNRESOLVED: "The conquest was still open after its last turn.",
  };
  const ranking = status.scores.map((score, index) => ({ score, seat: index + 1 }));
  ranking.sort((a, b) => Number(b.seat === winner) - Number(a.seat === winner) || b.score - a.score);
  const name = (seat: number) =>
    seat === view.seat ? "You" : title(threats.find((it) => it.seat === seat)?.personality ?? "out");
  fill(
    byId("verdict"),
    html("h1", {}, headline),
    html("p", { class: "note" }, causes[ending ?? ""] ?? `You left the match on turn ${status.turn}.`),
    html(
      "ol",
      {},
      ranking.map(({ seat, score }) => html("li", {}, badge(seat), name(seat), html("b", {}, score))),
    ),
  );
}

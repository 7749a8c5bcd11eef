// How the match stands: the score strip, the stores, research, the threat indicator, the log and the result.

import type { Command, Threat, View } from "../game/protocol.js";
import { badge, byId, type Child, fill, html } from "./dom.js";
import { aboutItem, aboutOpponents } from "./help.js";
import { type Ask, giving, type Table } from "./table.js";
import { because, power, tell, title } from "./words.js";

type Rival = View["rivals"][number];

export function drawStanding(table: Table, ask: Ask): void {
  const { rules, view, status, threats, events } = table;
  const turns = rules.lengths.find(({ name }) => name === view.length)?.turns;
  fill(byId("turn"), html("b", {}, `Turn ${status.turn}`), ` of ${turns}`);
  fill(
    byId("scores"),
    status.scores.map((score, index) => {
      const seat = index + 1;
      const threat = threats.find((threat) => threat.seat === seat);
      return html("li", {}, badge(seat), threat ? mark(threat) : html("small", {}, name(table, seat)), score);
    }),
  );
  const { food, production, gold, others } = view.holdings!;
  const own = Object.fromEntries(rules.yields.map((name) => [name, others[name] ?? 0]));
  const stores = Object.entries({ ...(rules.localEconomy ? {} : { food, production }), gold, ...own });
  fill(
    byId("stores"),
    stores.map(([name, amount]) => html("span", {}, html("b", {}, amount), ` ${name}`)),
  );
  fill(byId("research"), research(table, ask));

  // At a large table the list scrolls, so those that the player has dealings with come first.
  const remoteness = (rival: Rival): number => (rival.out ? 2 : rival.met ? 0 : 1);
  const rivals = [...view.rivals].sort((one, other) => remoteness(one) - remoteness(other));
  fill(
    byId("opponents"),
    rivals.map((rival) => opponent(table, rival, ask)),
  );
  fill(
    byId("marks"),
    aboutOpponents(rules, view.length).map((text) => html("p", { class: "note" }, text)),
  );

  const lines = events.map((event) => {
    const [text, who] = [tell(event, view), event.seat];
    return text && html("li", {}, who === undefined ? html("span", { class: "badge" }, "?") : badge(who), text);
  });
  fill(byId("events"), lines.some(Boolean) ? lines : html("li", { class: "note" }, "Nothing that you could see."));
  byId("events").scrollTop = byId("events").scrollHeight;
  // The log scrolls, so news of truces also stands over the board until the turn ends.
  const news = events.filter(({ kind, seat }) => kind.includes("TRUCE") && (seat !== view.seat || kind.endsWith("ENDED")));
  fill(
    byId("news"),
    news.map((event) => html("p", {}, `${tell(event, view)}.`)),
  );
}

function name({ view, threats }: Table, seat: number): string {
  const rival = view.rivals.find((it) => it.seat === seat);
  if (!rival) return "You";
  if (view.team && rival.team === view.team) return rival.out ? "Ally, out" : "Ally";
  return title(threats.find((it) => it.seat === seat)?.personality ?? "out");
}

function research({ rules, view, own }: Table, ask: Ask): Child {
  const { research, researching } = view.holdings!;
  const known = Object.entries(research).map(([name, level]) => title(name) + (level > 1 ? ` ${level}` : ""));
  const idle = own.commands.find(({ setIdleDefault }) => setIdleDefault);
  const box = idle && { id: "idle", type: "checkbox", checked: !idle.setIdleDefault!.on, click: () => ask(giving(idle)) };
  const choices = own.commands.flatMap((command) => {
    const node = command.setResearch?.research;
    if (!node) return [];
    const attributes = { class: "row", "data-research": node, "data-then": "choose-research", click: () => ask(giving(command)) };
    return html("button", attributes, title(node), html("small", {}, aboutItem(rules, node)));
  });
  const summary = researching ? `Researching ${title(researching)}` : "Choose what to research";
  return [
    html("p", { class: "note" }, `Research: ${known.sort().join(", ") || "none yet"}.`),
    box && html("label", { class: "note" }, html("input", box), "Idle cities do research"),
    rules.researchYield &&
      html(
        "details",
        {},
        html("summary", { id: "choose-research", class: !researching && "waits" }, summary),
        researching && html("p", { class: "note" }, aboutItem(rules, researching)),
        choices,
      ),
  ];
}

/** The threat mark. Its sign says the same as its colour. */
function mark(threat: Threat): HTMLElement {
  const { percent } = threat.ratio!;
  let [level, sign] = ["unknown", "?"];
  if (percent !== undefined) [level, sign] = percent < 100 ? ["stronger", "▲"] : percent > 100 ? ["weaker", "▼"] : ["level", "="];
  if (threat.targetsYou) [level, sign] = ["hunting", "!"];
  const label = power(threat) + (threat.targetsYou ? ", and it targets you" : "");
  return html("span", { class: `threat ${level}`, role: "img", title: label, "aria-label": label }, sign);
}

function opponent(table: Table, rival: Rival, ask: Ask): Child {
  const { view, threats, own } = table;
  const { seat, truceTurns, offerMade, offerReceived } = rival;
  const threat = threats.find((threat) => threat.seat === seat);
  const heading = html("h3", {}, badge(seat), name(table, seat), threat && mark(threat));
  if (!threat) return html("li", { "data-seat": seat }, heading);
  const flag = (kind: string, text: string) => html("span", { class: `flag ${kind}` }, text);
  const listed = (kind: "offerTruce" | "acceptTruce" | "declineTruce") =>
    own.commands.find((it) => it[kind]?.rival === seat);
  const answer = (label: string, command?: Command) =>
    command && html("button", { "data-then": `seat-${seat}`, click: () => ask(giving(command)) }, label);

  const allies = view.rivals.filter((it) => it.team && it.team === rival.team && it !== rival).map((it) => it.seat);
  const offer = listed("offerTruce");
  const gold = html("input", { type: "number", value: 0, min: 0, max: view.holdings!.gold, "aria-label": "Gold to offer" });
  const click = () =>
    gold.reportValidity() && ask(() => ({ give: { ...offer!, offerTruce: { rival: seat, gold: Number(gold.value) } } }));
  const refusal = own.unavailable.find(({ command }) => command?.offerTruce?.rival === seat);
  const why = refusal?.reason === "REJECTION_REASON_NOT_MET" ? "Meet it to offer a truce." : because(refusal?.sentence ?? "");
  return html(
    "li",
    { id: `seat-${seat}`, "data-seat": seat, tabindex: -1 },
    heading,
    html("p", { class: "power" }, power(threat)),
    allies.length > 0 && flag("", `Allied with seat ${allies.join(" and ")}`),
    threat.wakeUp ? flag("awake", "Wake-up on") : flag("", "Wake-up off"),
    threat.targetsYou && flag("hunting", "Targets you"),
    truceTurns > 0 && flag("truce", `Truce, ${truceTurns} to go`),
    offerMade !== undefined && flag("truce", "Truce offered"),
    offerReceived !== undefined && flag("truce", `Offers a truce and ${offerReceived} gold`),
    html(
      "div",
      { class: "truces" },
      offer && [html("button", { "data-then": `seat-${seat}`, click }, "Offer a truce"), "with", gold, "gold"],
      answer("Accept", listed("acceptTruce")),
      answer("Decline", listed("declineTruce")),
      refusal && truceTurns === 0 && offerReceived === undefined && why,
    ),
  );
}

export function drawResult(table: Table): void {
  const { view, status, resigned } = table;
  const { winners = [], ending = "" } = status.outcome ?? {};
  let headline = ending ? "Nobody won" : "You are out";
  if (winners.length > 0) headline = `${winners.length > 1 ? "Seats" : "Seat"} ${winners.join(" and ")} won`;
  if (winners.includes(view.seat)) headline = winners.length > 1 ? "Your team won" : "You won";
  const causes: Record<string, string> = {
    ENDING_SCORE: "The last turn is over, and the highest score wins.",
    ENDING_LAST_STANDING: `Every other side was out by turn ${status.turn}.`,
    ENDING_UNRESOLVED: "The conquest was still open after its last turn.",
  };
  const fate = resigned ? "You resigned." : view.out ? "You were conquered." : "";
  const ranking = status.scores.map((score, index) => ({ score, seat: index + 1 }));
  ranking.sort((a, b) => Number(winners.includes(b.seat)) - Number(winners.includes(a.seat)) || b.score - a.score);
  fill(
    byId("verdict"),
    html("h1", {}, headline),
    html("p", { class: "note" }, `${fate} ${causes[ending] ?? ""}`),
    html(
      "ol",
      {},
      ranking.map(({ seat, score }) => html("li", {}, badge(seat), name(table, seat), html("b", {}, score))),
    ),
  );
}

// The page. It draws what the backend sends and sends back commands that the referee listed; it knows no rules.

import type { Command, Scene, Selection, Setup } from "../game/protocol.js";
import { call, inWords } from "./backend.js";
import { drawBoard, listenToKeys } from "./board.js";
import { byId, fill, html, keepingFocus } from "./dom.js";
import { drawOrders } from "./orders.js";
import { drawSetup } from "./setup.js";
import { drawResult, drawStanding } from "./standing.js";
import { type Ask, identity, on, type Table } from "./table.js";

/** The same command again within this time of its answer is a double click, or a key that bounced. */
const REPEAT_MS = 400;

const dialog = (id: string) => byId(id) as HTMLDialogElement;
let rulesets: Table["rules"][] = [];
let table: Table | undefined;
let zoom = 1;
let tasks = Promise.resolve();
let waiting = 0;
let lastGiven = { command: "", answeredAt: 0 };

/** Runs tasks one at a time, in the order in which they came. */
function run(task: () => Promise<void>): void {
  waiting++;
  document.body.ariaBusy = "true";
  fill(byId("error"));
  tasks = tasks
    .then(task)
    .catch(recover)
    .finally(() => (document.body.ariaBusy = String(--waiting > 0)));
}

async function recover(error: Error): Promise<void> {
  const again = !table && html("button", { id: "again-load", click: () => run(load) }, "Try again");
  fill(byId("error"), inWords(error), again);
  // The match may have moved on, in another tab or with an answer that was lost.
  if (table) await call("scene", { id: table.id }).then(show, () => {});
}

const ask: Ask = (decide) => {
  const [askedAt, match] = [performance.now(), table?.id];
  run(async () => {
    if (!table || table.id !== match) return;
    const wish = decide(table);
    if (wish && "select" in wish) return show(table, wish.select);
    const command = wish?.give;
    if (!command || (identity(command) === lastGiven.command && askedAt < lastGiven.answeredAt + REPEAT_MS)) return;
    const { id, status, unit, city } = table;
    const next = await call("act", { id, step: status.step!, command });
    await show(next, command.foundCity ? { city: unit } : { unit: unit?.id, city });
    lastGiven = { command: identity(command), answeredAt: performance.now() };
  });
};

async function show(scene: Scene, selection: Selection = {}): Promise<void> {
  const { id, view, status } = scene;
  const over = !!status.outcome || view.out;
  const unit = view.units.find((unit) => unit.owner === view.seat && unit.id === selection.unit);
  const city = view.cities.find((city) => city.owner === view.seat && on(selection.city)(city));
  const selected = unit ? { unit: unit.id } : city && { city: { x: city.x, y: city.y } };
  const listing = selected && !over ? await call("list", { id, selection: selected }) : undefined;
  const rules = rulesets.find(({ name }) => name === view.ruleset)!;
  const shown = (table = { ...scene, rules, unit, city, listing });
  lastGiven = { command: "", answeredAt: 0 };

  const justEnded = over && document.body.className !== "over";
  keepingFocus(() => {
    document.body.className = over ? "over" : "playing";
    for (const draw of [drawStanding, drawOrders, drawBoard]) draw(shown, ask);
  }, "board");
  if (justEnded) {
    drawResult(shown);
    dialog("result").showModal();
  }
}

/** Opens the match in the address, or else the set-up. A failure leaves the address as it is. */
async function load(): Promise<void> {
  const id = location.hash.slice(1);
  table = undefined;
  dialog("result").close();
  document.body.className = "";
  if (rulesets.length === 0) {
    rulesets = await call("rules", {});
    drawSetup(rulesets, start);
  }
  const scene = id && call("scene", { id });
  try {
    if (scene) await show(await scene);
  } finally {
    document.body.className ||= "setting-up";
  }
}

function start(setup: Setup): void {
  run(async () => {
    if (table) return;
    const scene = await call("start", setup);
    history.pushState(null, "", `#${scene.id}`);
    await show(scene);
  });
}

function give(kind: Command["kind"]): void {
  ask(({ own }) => ({ give: own.commands.find((command) => command.kind === kind) }));
}

function zoomBy(factor: number): void {
  zoom = Math.min(Math.max(zoom * factor, 0.36), 2.75);
  byId("board").style.setProperty("--zoom", String(zoom));
  (document.getElementById("cursor") ?? byId("board")).scrollIntoView({ block: "center", inline: "center" });
}

addEventListener("hashchange", () => run(load));
// The next row of a list takes the place of one that is removed, and would get the second half of a double click.
addEventListener("click", (event) => event.detail > 1 && (event.target as Element).closest(".quiet") && event.stopPropagation(), true);
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
  if (event.key === "Escape" && table?.listing) ask(() => ({ select: {} }));
});
listenToKeys(ask);
byId("end-turn").onclick = () => give("endTurn");
byId("resign").onclick = () => dialog("confirm").showModal();
byId("really-resign").onclick = () => give("resign");
byId("again").onclick = byId("new-match").onclick = () => (location.hash = "");
byId("zoom-in").onclick = () => zoomBy(1.4);
byId("zoom-out").onclick = () => zoomBy(1 / 1.4);
run(load);

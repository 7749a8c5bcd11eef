// The page. It draws what the backend sends and sends back commands that the referee listed; it knows no rules.

import type { Api, Command, Scene, Selection, Setup } from "../game/protocol.js";
import { drawBoard } from "./board.js";
import { byId, fill } from "./dom.js";
import { drawOrders } from "./orders.js";
import { drawSetup } from "./setup.js";
import { drawResult, drawStanding } from "./standing.js";
import { on, type Table } from "./table.js";
import { title } from "./words.js";

type Answer<Name extends keyof Api> = Awaited<ReturnType<Api[Name]>>;

async function call<Name extends keyof Api>(name: Name, request: Parameters<Api[Name]>[0]): Promise<Answer<Name>> {
  const headers = { "content-type": "application/json" };
  const response = await fetch(`/api/${name}`, { method: "POST", headers, body: JSON.stringify(request) });
  const body = await response.json();
  if (!response.ok) throw new Error(body.error);
  return body;
}

const dialog = (id: string) => byId(id) as HTMLDialogElement;
let rulesets: Table["rules"][] = [];
let table: Table | undefined;
let zoom = 1;

/** Runs one task at a time: a click that comes while another is being answered is dropped. */
async function run(task: () => Promise<void>): Promise<void> {
  if (document.body.ariaBusy === "true") return;
  document.body.ariaBusy = "true";
  fill(byId("error"));
  try {
    await task();
  } catch (error) {
    fill(byId("error"), title((error as Error).message));
    // The match may have moved on, in another tab or with an answer that was lost.
    if (table)
      await call("scene", { id: table.id })
        .then(show)
        .catch(() => {});
  } finally {
    document.body.ariaBusy = "false";
  }
}

async function show(scene: Scene, selection: Selection = {}): Promise<void> {
  const { id, view, status } = scene;
  const over = !!status.outcome || view.out;
  const unit = view.units.find((unit) => unit.owner === view.seat && unit.id === selection.unit);
  const city = view.cities.find((city) => city.owner === view.seat && on(selection.city)(city));
  const selected = unit ? { unit: unit.id } : city && { city: { x: city.x, y: city.y } };
  const listing = selected && !over ? await call("list", { id, selection: selected }) : undefined;
  const act = (command: Command) =>
    run(async () => {
      const next = await call("act", { id, step: status.step!, command });
      await show(next, command.foundCity ? { city: unit } : selected);
    });
  const rules = rulesets.find(({ name }) => name === view.ruleset)!;
  table = { ...scene, rules, unit, city, listing, act, select: (other) => run(() => show(scene, other)) };

  history.replaceState(null, "", `#${id}`);
  const justEnded = over && document.body.className !== "over";
  document.body.className = over ? "over" : "playing";
  for (const draw of [drawStanding, drawOrders, drawBoard]) draw(table);
  if (justEnded) {
    drawResult(table);
    dialog("result").showModal();
  }
}

function showSetup(): void {
  table = undefined;
  history.replaceState(null, "", "/");
  dialog("result").close();
  document.body.className = "setting-up";
}

function give(kind: Command["kind"]): void {
  const command = table?.commands.find((command) => command.kind === kind);
  if (command) table?.act(command);
}

function zoomBy(factor: number): void {
  zoom = Math.min(Math.max(zoom * factor, 0.36), 2.75);
  byId("board").style.setProperty("--zoom", String(zoom));
  (document.getElementById("cursor") ?? byId("board")).scrollIntoView({ block: "center", inline: "center" });
}

// The answer to a first click can come before the second, which would then act on the new position.
function dropSecondClick(event: MouseEvent): void {
  if (event.detail < 2 || !(event.target as Element).closest("button, label, .tile")) return;
  event.stopPropagation();
  event.preventDefault();
}

addEventListener("click", dropSecondClick, { capture: true });
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault();
  if (event.key === "Escape" && table?.listing) table.select({});
});
byId("end-turn").onclick = () => give("endTurn");
byId("resign").onclick = () => dialog("confirm").showModal();
byId("really-resign").onclick = () => give("resign");
byId("again").onclick = byId("new-match").onclick = showSetup;
byId("zoom-in").onclick = () => zoomBy(1.4);
byId("zoom-out").onclick = () => zoomBy(1 / 1.4);

await run(async () => {
  const id = location.hash.slice(1);
  rulesets = await call("rules", {});
  drawSetup(rulesets, (setup: Setup) => run(async () => show(await call("start", setup))));
  showSetup();
  if (id) await show(await call("scene", { id }));
});

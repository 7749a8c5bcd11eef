// The TypeScript example's game, played by clicks. It needs `npm run build` in client-examples/typescript.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";

import { assertFits, binary, LAPTOP, PHONE, root, scratch, visit } from "./harness.js";

// Too large for a JavaScript number. On this seed the player meets a rival's soldiers.
const SEED = "9007199254740995";
const MARKUP = "<img src=x><b>";

/** `standard`, with markup in the names of the ruleset, a unit, a terrain and a personality, and in descriptions. */
function writeMarkedRuleset() {
  const folder = join(scratch, "marked");
  mkdirSync(folder);
  for (const [from, file] of [
    ["engine", "rules.toml"],
    ["service/planner", "opponents.toml"],
  ]) {
    const text = readFileSync(join(root, from, "rulesets/standard", file), "utf8")
      .replace('name = "standard"', `name = "${MARKUP}rules"`)
      .replaceAll(/"(spearman|plains|defensive)"/g, `"${MARKUP}$1"`)
      .replaceAll(/\bspearman =/g, `"${MARKUP}spearman" =`)
      .replaceAll('description = "', `description = "${MARKUP}`);
    writeFileSync(join(folder, file), text);
  }
  return folder;
}

const main = join(root, "client-examples/typescript/dist/game/main.js");
const backend = spawn(process.execPath, [main, "--port=0", `--seed=${SEED}`, `--rules=${writeMarkedRuleset()}`], {
  env: { ...process.env, RAKIP_BINARY: binary },
});
after(() => backend.kill());
let log = "";
backend.stderr.on("data", (text) => (log += text));
const url = await Promise.race([
  once(createInterface(backend.stdout), "line").then(([line]) => line.replace("Play at ", "")),
  once(backend, "close").then(() => assert.fail(log)),
]);

const drawn = (page) => page.waitForFunction(() => document.body.ariaBusy === "false");

/** Clicks, and waits until the page has drawn the answer. */
async function click(page, selector) {
  await page.locator(selector).first().click();
  await drawn(page);
}

/** Selects a piece again and then ends the turn, since the same order twice in a moment would count once. */
async function endTurn(page) {
  await page.evaluate(() => (document.querySelector('#pieces [aria-pressed="true"]') ?? document.querySelector("#pieces button"))?.click());
  await click(page, "#end-turn");
}

const button = (name) => `button:has-text("${name}"):visible`;
const piece = (name) => `#pieces span:has-text("${name}")`;
const text = (page, selector) => page.locator(selector).first().innerText();

async function start(page, choices) {
  for (const [id, value] of Object.entries(choices)) await page.selectOption(`#${id}`, value);
  await click(page, button("Start the match"));
}

function assertKeys(object, allowed) {
  assert.deepEqual(Object.keys(object).sort(), allowed.split(" ").sort());
}

function assertNothingHidden(path, body) {
  assert.doesNotMatch(body, new RegExp(SEED.slice(0, 15)));
  if (!path.startsWith("/api/")) return assert.match(path, /^\/(\w+\.(js|css))?$/);
  assert.doesNotMatch(body, /"(state|stateHash|seed|memory|memories|explanation|indicator|weights|knobs|Buffer)"/);
  const answer = JSON.parse(body);
  if (path === "/api/list") return assertKeys(answer, "commands builds unavailable");
  if (path === "/api/rules") return assert.doesNotMatch(body, /Toml/);
  assertKeys(answer, "id status view events threats own resigned");
  const { view, events } = answer;
  assert.equal(view.seat, 1);
  for (const unit of view.units.filter(({ owner }) => owner !== 1)) {
    assert.deepEqual([unit.id, view.sight[unit.y][unit.x]], [undefined, "v"]);
  }
  for (const city of view.cities.filter(({ owner }) => owner !== 1)) assert.deepEqual(city.queue, []);
  for (const event of events.filter(({ seat }) => seat !== 1)) {
    assert.equal(event.unit, undefined);
    for (const { x, y } of event.path) assert.notEqual(view.terrain[y][x], "?");
  }
}

/** Clicks the dotted tile that is nearest to `goal`, if there is one, and gives it. */
async function moveTowards(page, goal) {
  const tiles = await page.$$eval('[data-order="move"]', (all) => all.map((tile) => tile.dataset.tile));
  const distance = (tile) => Math.hypot(...tile.split(",").map((value, axis) => value - goal[axis]));
  const [nearest] = tiles.sort((a, b) => distance(a) - distance(b));
  if (nearest) await click(page, `[data-tile="${nearest}"]`);
  return nearest;
}

test("a person plays a whole match on a phone, and is sent nothing hidden", () =>
  visit(url, async (page) => {
    const received = [];
    await drawn(page);
    page.on("response", (response) =>
      received.push(response.text().then((body) => [new URL(response.url()).pathname, body])),
    );
    await page.reload();
    const latest = async () => (await Promise.all(received)).findLast(([path]) => /start|act/.test(path))[1];

    await page.selectOption("#personality-2", "opportunist");
    assert.match(await text(page, "article"), /Raids whoever weakens/);
    await click(page, "article >> nth=2 >> button");
    await start(page, {
      length: "short",
      "difficulty-2": "hard",
      "personality-3": "defensive",
      "difficulty-3": "easy",
    });
    assert.equal(await page.locator("#scores .threat.unknown").count(), 2);
    await assertFits(page);
    assert.ok((await page.locator("#window").boundingBox()).width > 380);
    assert.match(await text(page, '[data-seat="2"]'), /Opportunist[^]*Under fog[^]*Wake-up off/);

    await click(page, piece("Pioneer"));
    await click(page, button("Found a city"));
    assert.match(await text(page, "#events"), /You founded a city/);
    for (const item of ["scout", "spearman", "spearman"]) await click(page, `[data-item="${item}"]`);
    await click(page, `#queue ${button("Remove")}`);
    assert.match(await text(page, "#queue"), /^Spearman\s+0 of \d+\s+Remove\s+Spearman/);

    await click(page, button("Grow this city first"));
    assert.equal(await text(page, ".setFocus"), "Stop growing it first");
    await click(page, "#research input");
    assert.equal(JSON.parse(await latest()).view.holdings.idleDefault, false);

    await page.dblclick("#end-turn");
    await click(page, piece("Spearman"));
    assert.equal(await text(page, "#turn"), "Turn 2 of 40");

    const { terrain } = JSON.parse(await latest()).view;
    const middle = [terrain[0].length / 2, terrain.length / 2];
    const stop = await moveTowards(page, middle);
    assert.equal(await text(page, "#orders h2"), `Spearman (${stop.replace(",", ", ")})`);

    const seen = { powers: "", events: "" };
    let [attacked, offered] = [false, false];
    while (!(await page.isVisible("#result"))) {
      if (!attacked && (await page.isVisible('[data-order="attack"] >> nth=0'))) {
        const [, damage] = /Deals (\d+), takes \d+/.exec(await text(page, "button.attack"));
        await click(page, '[data-order="attack"]');
        assert.match(await text(page, "#events"), new RegExp(`You hit .* for ${damage}\\b`));
        attacked = true;
      }
      if (attacked && !offered && (await page.isVisible(`${button("Offer a truce")} >> nth=0`))) {
        await page.locator(".truces input").first().fill("3");
        await click(page, button("Offer a truce"));
        assert.match(await text(page, "#events"), /You offered seat \d a truce, with 3 gold/);
        offered = true;
      }
      await endTurn(page);
      seen.powers += await text(page, "#opponents");
      seen.events += await text(page, "#events");
      if (await page.isVisible("#result")) break;
      const { view } = JSON.parse(await latest());
      const inSight = view.units.some(({ owner }) => owner === 2);
      const answer = /Seat \d (accepted|declined) a truce with you/.exec(await text(page, "#events"));
      if (answer) assert.ok((await text(page, "#news")).includes((seen.answer = answer[0])));
      const isUnknown = /strength is unknown/.test(await text(page, '[data-seat="2"]'));
      if (isUnknown) assert.equal(await text(page, '[data-seat="2"] .threat'), "?");
      assert.equal(/Under fog/.test(await text(page, '[data-seat="2"]')), !inSight);
      if (!attacked) {
        const foe = [...view.units, ...view.cities].find(({ owner }) => owner !== 1);
        await moveTowards(page, foe ? [foe.x, foe.y] : middle);
      }
    }
    assert.deepEqual({ attacked, offered }, { attacked: true, offered: true });
    assert.match(seen.powers, /Your army is \d+% as strong as its soldiers in sight/);
    assert.ok(seen.answer);
    assert.match(seen.powers, /Wake-up on/);
    assert.match(seen.events, /[23]\s+\w+ moved to/);
    const { status } = JSON.parse(await latest());
    assert.equal(await text(page, "#verdict h1"), `Seat ${status.outcome.winner} won`);
    assert.deepEqual(await page.locator("#verdict b").allInnerTexts(), status.scores.sort((a, b) => b - a).map(String));

    const responses = await Promise.all(received);
    assert.ok(responses.length > 80);
    for (const response of responses) assertNothingHidden(...response);
    await click(page, button("Play again"));
    await page.locator("#setup").waitFor();
  }, PHONE));

test("on a square board a person works, digs in, researches, rushes, reloads and resigns", () =>
  visit(url, async (page) => {
    await start(page, { ruleset: "classic" });
    assert.equal((await page.getAttribute(".tile", "points")).split(" ").length, 4);
    await click(page, piece("Settlers"));
    await click(page, button("Found a city"));
    for (const item of ["warriors", "pottery"]) await click(page, `[data-item="${item}"]`);
    await click(page, piece("Workers"));
    await click(page, button("Work: Road"));
    await click(page, piece("Warriors"));
    await click(page, button("Fortify"));
    assert.match(await text(page, "#pieces"), /Dug in[^]*Road, \d to go/);

    await click(page, "#end-turn");
    await click(page, piece("Capital"));
    const [gold, price] = [await text(page, "#stores"), await text(page, ".rush small")].map((it) => parseInt(it));
    await click(page, ".rush");
    assert.equal(await text(page, "#stores"), `${gold - price} gold`);
    for (let turn = 0; turn < 15 && !/Pottery/.test(await text(page, "#research")); turn++) await endTurn(page);
    assert.match(await text(page, "#research"), /Pottery/);

    const turn = await text(page, "#turn");
    await page.reload();
    await click(page, "#resign");
    assert.equal(await text(page, "#turn"), turn);
    await click(page, button("Yes, resign"));
    assert.equal(await text(page, "#verdict h1"), "You are out");
    assert.equal(await text(page, "#verdict p"), "You resigned.");
  }));

test("a turn is played by keyboard alone, and the focus is never lost", () =>
  visit(url, async (page) => {
    const press = async (key) => {
      await page.keyboard.press(key);
      await drawn(page);
    };
    const use = async (selector) => {
      const isFocused = () => page.locator(selector).first().evaluate((it) => it === document.activeElement);
      for (let tabs = 0; !(await isFocused()); tabs++) {
        assert.ok(tabs < 80, `Tab never reaches ${selector}`);
        await press("Tab");
      }
      await press("Enter");
      assert.ok(await page.evaluate(() => document.activeElement !== document.body), selector);
    };
    await drawn(page);
    await use(button("Start the match"));
    await assertFits(page);
    while (!(await text(page, "#orders h2")).startsWith("Pioneer")) await press("n");
    await use(button("Found a city"));
    await use('[data-item="scout"]');
    await use('#pieces button:has-text("Spearman")');
    const before = await text(page, "#orders h2");
    await page.focus("#board");
    for (const key of ["ArrowRight", "ArrowUp", "ArrowLeft", "ArrowLeft"]) if (!(await page.isVisible(".pointed[data-order]"))) await press(key);
    await press("Enter");
    assert.notEqual(await text(page, "#orders h2"), before);
    await use("#end-turn");
    await press("Enter");
    assert.match(await text(page, "#turn"), /^Turn 2 /);
  }));

for (const [name, device] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  test(`on a ${name}, quick clicks all count, on a menu that stays put and says what things do`, () =>
    visit(url, async (page) => {
      await start(page, {});
      await click(page, piece("Pioneer"));
      await click(page, button("Found a city"));
      assert.match(await text(page, '[data-item="archer"]'), /Fights from a distance; attack \d+.*range 2/);
      assert.match(await text(page, ".rush"), /The queue is empty/);
      assert.match(await page.textContent("#orders details"), /Raider: Needs horse pasture/);
      assert.match(await text(page, "#marks"), /Wake-up: after turn \d+[^]*truce forbids attacks both ways for \d+ turns/);
      await page.locator('[data-item="scout"]').scrollIntoViewIfNeeded();
      const box = await page.locator('[data-item="scout"]').boundingBox();
      await page.route("**/api/act", (route) => setTimeout(() => route.continue(), 100));
      for (const clickCount of [1, 1, 1]) await page.mouse.click(box.x + 20, box.y + 10, { clickCount });
      await drawn(page);
      assert.equal((await text(page, "#queue")).match(/Scout/g).length, 3);
      assert.deepEqual(await page.locator('[data-item="scout"]').boundingBox(), box);
      await page.locator("#queue button").first().dblclick({ delay: 300 });
      await drawn(page);
      assert.equal((await text(page, "#queue")).match(/Scout/g).length, 2);
    }, device));
}

test("the address decides the match, and survives a failed request", () =>
  visit(url, async (page) => {
    await start(page, {});
    await endTurn(page);
    const first = page.url();
    await page.route("**/api/scene", (route) => route.abort(), { times: 1 });
    await page.reload();
    await drawn(page);
    assert.deepEqual([page.url(), /cannot be reached/.test(await text(page, "#error"))], [first, true]);
    await click(page, button("Try again"));
    assert.match(await text(page, "#turn"), /^Turn 2 /);

    await page.goto(`${url}#gone`);
    await page.getByText("There is no match at this address").waitFor();
    await start(page, {});
    assert.match(await text(page, "#turn"), /^Turn 1 /);
    await page.goto(first);
    await page.locator("#turn", { hasText: "Turn 2 " }).waitFor();
    const [request] = await Promise.all([page.waitForRequest("**/api/act"), endTurn(page)]);
    assert.equal(`${url}#${request.postDataJSON().id}`, first);
  }, { ...LAPTOP, expectsErrors: true }));

test("a player who never defends is told of being conquered", () =>
  visit(url, async (page) => {
    await start(page, { length: "conquest", "difficulty-2": "master", "difficulty-3": "master", "difficulty-4": "master" });
    await click(page, piece("Pioneer"));
    await click(page, button("Found a city"));
    await click(page, "#idle");
    while (!(await page.isVisible("#result"))) await endTurn(page);
    assert.match(await text(page, "#verdict p"), /^You were conquered/);
  }));

test("`empires` is played with an ally, and a change of ruleset keeps the opponents", () =>
  visit(url, async (page) => {
    await start(page, { "difficulty-3": "easy", "team-2": "yours", ruleset: "empires", landform: "one_mass" });
    assert.equal(await page.inputValue("#difficulty-3"), "easy");
    assert.match(await text(page, '[data-seat="2"]'), /Ally/);
    await click(page, piece("Settlers"));
    await click(page, button("Found a city"));
    await click(page, '[data-item="warriors"]');
    await click(page, "#choose-research");
    assert.match(await text(page, '[data-research="sailing"]'), /Opens .*raft/i);
    await click(page, '[data-research="sailing"]');
    assert.equal(await text(page, "#choose-research"), "Researching Sailing");
    assert.equal(await page.evaluate(() => document.activeElement.id), "choose-research");
    for (let turn = 0; turn < 12; turn++) await endTurn(page);
    assert.match(await text(page, "#stores"), /\d+ science/);
    assert.ok((await page.locator("#board .count").count()) > 0);
    await click(page, piece("Warriors"));
    assert.match(await text(page, "#orders dl"), /Moves\s+2$/);
  }));

test("markup in a ruleset shows as text", () =>
  visit(url, async (page) => {
    const assertText = async (...shown) => {
      for (const [selector, rest] of shown) assert.ok((await text(page, selector)).includes(MARKUP + rest), selector);
      assert.equal(await page.locator("img, b:has-text('spearman')").count(), 0);
    };
    await page.selectOption("#ruleset", `${MARKUP}rules`);
    await page.selectOption("#personality-2", `${MARKUP}defensive`);
    await assertText(["#ruleset", "rules"], ["article", "Builds up"], ["article", "Expands steadily"]);
    await start(page, {});
    await click(page, piece("spearman"));
    await click(page, "#map summary");
    await assertText(
      ["#opponents", "defensive"],
      ["#legend", "plains"],
      ["#pieces", "spearman"],
      ["#orders", "spearman"],
    );
  }));

test("the backend refuses bad requests, and acts once on a request that is sent twice", async () => {
  const post = async (name, body, type = "application/json") => {
    const request = { method: "POST", headers: { "content-type": type } };
    const response = await fetch(`${url}api/${name}`, {
      ...request,
      body: typeof body === "string" ? body : JSON.stringify(body),
    });
    return { ...(await response.json()), code: response.status };
  };
  const { id } = await post("start", { opponents: [{ difficulty: "easy" }] });
  const act = (command, step = "0") => ["act", { id, step, command }];
  for (const [request, code, cause] of [
    [["start", "{"], 400, /JSON object/],
    [["start", "null"], 400, /JSON object/],
    [["start", "{}", "text/plain"], 415, /JSON/],
    [["start", { padding: "x".repeat(20_000) }], 413, /at most/],
    [["start", { opponents: [null] }], 400, /opponents/],
    [["start", { opponents: [{ difficulty: "brutal" }] }], 400, /difficulty.*brutal/],
    [["constructor", {}], 404, /not found/],
    [["scene", { id: "other" }], 404, /that match/],
    [["list", { id, selection: { unit: "99" } }], 400, /no unit 99/],
    [["list", { id, selection: { city: 3 } }], 400, /city/],
    [act(null), 400, /command/],
    [act({}), 400, /is empty/],
    [act({ move: { path: 7 } }), 400, /path/],
    [act({ fortify: { unit: "99" } }), 422, /unit/],
    [act({ endTurn: {} }, "5"), 409, /stale/],
  ]) {
    const answer = await post(...request);
    assert.equal(answer.code, code, answer.error);
    assert.match(answer.error, cause);
  }
  const [elsewhere] = await once(get(url, { headers: { host: "example.com" } }), "response");
  assert.equal(elsewhere.resume().statusCode, 403);
  assert.equal((await fetch(`${url}..%2fgame/main.js`)).status, 404);

  const both = await Promise.all([post(...act({ endTurn: {} })), post(...act({ endTurn: {} }))]);
  assert.deepEqual(both.map(({ code }) => code).sort(), [200, 409]);
  assert.equal((await post("scene", { id })).status.turn, 2);
});

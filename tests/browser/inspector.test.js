import assert from "node:assert/strict";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertFits, LAPTOP, PHONE, rakip, root, scratch, visit } from "./harness.js";

const SEATS = "expansionist:hard,defensive:hard,opportunist:hard,mixed:normal";
const result = JSON.parse(rakip("match", "--seed", "10", "--length", "long", "--seats", SEATS, "--record", "long.rakip", "--json"));
const long = inspect("long.rakip");

function inspect(file, ...flags) {
  rakip("inspect", file, "-o", `${file}.html`, ...flags);
  return `file://${join(scratch, file)}.html`;
}

function fullPlan(record, moment) {
  const request = { ...JSON.parse(rakip("replay", record, "--request", moment)), explain: "EXPLAIN_FULL" };
  writeFileSync(join(scratch, "full.json"), JSON.stringify(request));
  return { request, ...JSON.parse(rakip("plan", "full.json", "--json")) };
}

const shows = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();
const picture = (page) => page.locator("#board").evaluate((canvas) => canvas.toDataURL());

async function press(page, key, button, pressed = true) {
  await page.keyboard.press(key);
  await page.locator(`${button}[aria-pressed=${pressed}]`).waitFor();
}

/** What the page says of each tile under the pointer, and a point on it. */
function survey(page) {
  return page.locator("#board").evaluate((canvas) => {
    const [box, tip, tiles] = [canvas.getBoundingClientRect(), document.getElementById("tip"), {}];
    for (let y = box.top; y < box.bottom; y += 4) {
      for (let x = box.left; x < box.right; x += 4) {
        canvas.dispatchEvent(new PointerEvent("pointermove", { clientX: x, clientY: y }));
        const place = /^\(\d+, \d+\)/.exec(tip.textContent)?.[0];
        if (place) (tiles[place] ??= { text: tip.textContent, points: [] }).points.push([x, y]);
      }
    }
    return tiles;
  });
}

async function click(page, { x, y }) {
  const { points } = (await survey(page))[`(${x}, ${y})`];
  await page.mouse.click(...[0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length));
}

async function save(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download"), button.click()]);
  await download.saveAs(join(scratch, "saved", download.suggestedFilename()));
  return join("saved", download.suggestedFilename());
}

test("a long match of four seats makes a page under 5 MB", () => {
  assert.equal(result.turns, 80);
  assert.ok(statSync(new URL(long)).size < 5_000_000);
});

test("keys, buttons and the slider step through the match to its result", () =>
  visit(long, async (page) => {
    await shows(page, "#moment", "Turn 1 of 80, seat 1");
    const start = await picture(page);
    await page.keyboard.press("ArrowRight");
    await shows(page, "#moment", "Turn 1 of 80, seat 2");
    await page.keyboard.press("ArrowDown");
    await shows(page, "#moment", "Turn 2 of 80, seat 2");
    await page.click("#back");
    await shows(page, "#moment", "Turn 2 of 80, seat 1");
    await page.locator("#slider").fill("40");
    await shows(page, "#moment", "Turn 11 of 80, seat 1");
    assert.notEqual(await picture(page), start);
    await page.keyboard.press("End");
    await shows(page, "#panel", `Seat ${result.winner} wins on score after 80 turns.`);
    const scores = await page.locator("#seats td:nth-child(3)").allTextContents();
    assert.deepEqual(scores.map(Number), result.seats.map((seat) => seat.score));
    await page.keyboard.press("Home");
    await shows(page, "#moment", "Turn 1 of 80, seat 1");
    assert.equal(await picture(page), start);
    assert.ok(await page.locator("#revision").isHidden());
  }));

test("a seat's fog is the view that it was sent, and the world has none", () =>
  visit(`${long}#30:2`, async (page) => {
    const { view } = fullPlan("long.rakip", "30:2").request;
    const count = async (pattern) => Object.values(await survey(page)).filter(({ text }) => pattern.test(text)).length;
    const inView = (symbol) => view.sight.join("").split(symbol).length - 1;
    await shows(page, "#moment", "Turn 30 of 80, seat 2");
    assert.equal(await count(/never seen|out of sight/), 0);
    const unitsInWorld = await count(/health/);
    await page.click("[title='The fog of seat 2']");
    await page.locator("[title='The fog of seat 2'][aria-pressed=true]").waitFor();
    assert.deepEqual([await count(/never seen/), await count(/out of sight/), await count(/health/)], [inView("?"), inView("r"), view.units.length]);
    assert.ok(inView("?") > 0 && view.units.length < unitsInWorld);
    await press(page, "3", "[title='The fog of seat 3']");
    assert.notEqual(await count(/never seen/), inView("?"));
  }));

test("a city shows its ranking term by term, with its exclusions, and a unit its task and reason", () => {
  const ranks = (decision) => decision.topic === "BUILD" && decision.chosen && decision.candidates.some((it) => it.excluded);
  let turn = 19;
  let explanation;
  do ({ explanation } = fullPlan("long.rakip", `${++turn}:1`));
  while (!explanation.detail.decisions.some(ranks));
  const { subject, candidates } = explanation.detail.decisions.find(ranks);
  return visit(`${long}#${turn}:1`, async (page) => {
    await shows(page, "#moment", `Turn ${turn} of 80`);
    await click(page, subject.city);
    await shows(page, "#panel h2", `at (${subject.city.x}, ${subject.city.y})`);
    const ranking = page.locator("h3:text('what a city builds') + ol");
    const scored = candidates.filter((candidate) => candidate.score);
    assert.deepEqual(await ranking.locator(".rank b").allTextContents(), scored.map(({ score }) => String(score.total)));
    assert.equal(await ranking.locator(".chosen .name").textContent(), `${scored[0].item}chosen`);
    const chips = await ranking.locator(".chosen .terms span").allTextContents();
    const unsigned = scored[0].score.terms.map(({ name, value }) => `${Math.abs(value)} ${name.replaceAll("_", " ")}`);
    assert.deepEqual(chips.map((chip) => chip.replaceAll(/^\D+|%/g, "")), unsigned);
    for (const { item, excluded } of candidates.filter((candidate) => candidate.excluded)) {
      assert.match(await ranking.locator(".excluded", { hasText: `Excluded: ${excluded.text}.` }).textContent(), new RegExp(item));
    }

    const { commands, request } = fullPlan("long.rakip", `${turn}:1`);
    const inCity = ({ tile }) => request.view.cities.some(({ x, y }) => x === tile.x && y === tile.y);
    const moveOf = (task) => commands.findIndex((command) => command.move?.unit === task.unit);
    const task = explanation.tasks.find((assignment) => moveOf(assignment) >= 0 && !inCity(assignment));
    await click(page, task.tile);
    await shows(page, "#panel h2", `${task.kind} ${task.unit} at`);
    await shows(page, "#panel dd", task.text);
    await shows(page, "#panel li", explanation.reasons[moveOf(task)].sentence);
  });
});

for (const [name, device] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  test(`on a ${name}, a fog shows nothing that its seat does not know`, () => {
    const [own, other] = ["12:1", "12:2"].map((moment) => JSON.parse(rakip("replay", "long.rakip", "--request", moment)).view);
    const isAlone = (unit) => !own.cities.some(({ x, y }) => x === unit.x && y === unit.y);
    const hidden = own.units.find((unit) => unit.owner === 1 && other.terrain[unit.y ?? 0][unit.x ?? 0] === "?" && isAlone(unit));
    const place = `(${hidden.x}, ${hidden.y})`;
    return visit(`${long}#12:1`, async (page) => {
      await shows(page, "#moment", "Turn 12");
      await assertFits(page);
      await press(page, "2", "[title='The fog of seat 2']");
      const fog = await picture(page);
      assert.equal(await page.locator("#panel li").count(), 0);
      await press(page, "0", "#viewers button:text('World')");
      await click(page, hidden);
      await shows(page, "#panel h2", place);
      await press(page, "2", "[title='The fog of seat 2']");
      await shows(page, "#panel h2", "Not in sight");
      assert.equal(await page.textContent("#tip"), `${place} never seen`);
      assert.ok(!(await page.textContent("#panel")).includes(place) && (await picture(page)) === fog);
      assert.deepEqual((await page.locator("#seats td:last-child").allTextContents()).map((gold) => gold === "?"), [true, false, true, true]);
      assert.match(await page.textContent("#seats"), /1rival.*2defensive, hard.*3rival/);
      assert.ok(await page.isVisible("#unfogged"));
      await page.click("#truth");
      await shows(page, "#panel .truth", place);
    }, device);
  });

  test(`on a ${name}, the board zooms and takes the keyboard, and the address follows the step`, () =>
    visit(`${long}#20:1`, async (page) => {
      await shows(page, "#moment", "Turn 20");
      const whole = await picture(page);
      await page.click("#zoom-in");
      assert.notEqual(await picture(page), whole);
      await page.focus("#fit");
      await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
      await shows(page, "#panel h2", /^1(Capital|City) at/);
      const [x, y] = /\((\d+), (\d+)\)/.exec(await page.textContent("#tip")).slice(1).map(Number);
      await page.keyboard.press("ArrowRight");
      await shows(page, "#tip", `(${x + 1}, ${y})`);
      await page.click("#next");
      await page.waitForURL(/#20:2$/);
      const jump = page.locator("#swings button").first();
      const [, turn, seat, change] = /Turn (\d+): .* seat (\d+) moves by (\S+)/.exec(await jump.getAttribute("title"));
      await jump.click();
      await page.waitForURL(new RegExp(`#${turn}:${seat}$`));
      const [before, after] = [turn - 1, turn].map((at) => fullPlan("long.rakip", `${at}:${seat}`).explanation.winPercent);
      assert.equal(after - before, Number(change.replace("−", "-")));
    }, device));
}

test("two fingers zoom the board", () =>
  visit(long, async (page) => {
    await shows(page, "#moment", "Turn 1");
    const [tiles, touch] = [Object.keys(await survey(page)).length, await page.context().newCDPSession(page)];
    for (const [type, apart] of [["touchStart", 30], ["touchMove", 60], ["touchMove", 120]]) {
      await touch.send("Input.dispatchTouchEvent", { type, touchPoints: [-1, 1].map((side, id) => ({ id, x: 195 + side * apart, y: 350 })) });
    }
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    assert.ok(Object.keys(await survey(page)).length < tiles / 3);
  }, PHONE));

test("at every step a city shows the ranking that decided what it builds, from its founding on", () => {
  rakip("match", "--seed", "7", "--length", "short", "--seats", "expansionist:hard,mixed:easy", "--record", "builds.json");
  const calls = JSON.parse(readFileSync(join(scratch, "builds.json"), "utf8")).calls;
  const founding = calls.findIndex((call) => call.seat === 2 && call.commands.some((it) => it.foundCity));
  const city = calls.find((call) => call.seat === 2 && call.commands.some((it) => it.setQueue)).commands.find((it) => it.setQueue).setQueue.city;
  const isHere = (tile) => tile?.x === city.x && tile?.y === city.y;
  return visit(`${inspect("builds.json")}#${(founding >> 1) + 1}:2`, async (page) => {
    await shows(page, "#moment", "seat 2");
    await click(page, city);
    await shows(page, "#panel h2", "New city at");
    const seen = new Set();
    for (let frame = founding; frame < 60; frame += 2) {
      const turn = (frame >> 1) + 1;
      await shows(page, "#moment", `Turn ${turn} of`);
      const { view } = JSON.parse(rakip("replay", "builds.json", "--request", `${turn}:2`));
      const standing = view.cities?.find(isHere);
      if (standing && standing.owner !== 2) break;
      const [builds] = calls[frame].commands.find((it) => isHere(it.setQueue?.city))?.setQueue.items ?? standing?.queue ?? [];
      const chosen = await page.locator("h3:text('what a city builds') + ol .chosen .name").allTextContents();
      assert.deepEqual(chosen, builds ? [`${builds}chosen`] : [], `turn ${turn}`);
      for (const [kind] of (await page.textContent("#panel")).matchAll(/It chose|skipped by/g)) seen.add(kind);
      await page.keyboard.press("ArrowDown");
    }
    assert.deepEqual([...seen].sort(), ["It chose", "skipped by"]);
  });
});

test("sixteen seats all have their label inside each plot", async () => {
  rakip("match", "--length", "short", "--seats", Array(16).fill("mixed:easy").join(), "--record", "crowd.rakip");
  const url = inspect("crowd.rakip");
  for (const device of [LAPTOP, PHONE]) {
    await visit(url, async (page) => {
      await shows(page, "#moment", "Turn 1");
      for (const plot of ["#chances", "#other"]) {
        const [outer, ...labels] = await page.$$eval(`${plot} :is(svg, .name)`, (all) => all.map((it) => it.getBoundingClientRect().toJSON()));
        const isInside = (box) => box.top >= outer.top && box.bottom <= outer.bottom && box.right <= outer.right;
        const places = new Set(labels.filter(isInside).map(({ x, y, height }) => `${Math.round(x)} ${Math.floor(y / (0.8 * height))}`));
        assert.equal(places.size, 16);
      }
      await assertFits(page);
    }, device);
  }
});

test("a terrain's look follows from its rules, and no two are alike", () => {
  const added = ["river", "rice_field"].map((name, at) => `[[terrain]]\nname = "${name}"\nsymbol = "${at}"\nmove_cost = 1\nincome = { food = 2 }\n`);
  mkdirSync(join(scratch, "wet"));
  writeFileSync(join(scratch, "wet/rules.toml"), `${readFileSync(join(root, "engine/rulesets/standard/rules.toml"), "utf8")}\n${added.join("")}`);
  return visit(inspectView("wet.json", { terrain: ["01~g"] }, "--rules", "wet"), async (page) => {
    await shows(page, "#legend", "rice_field");
    const colour = (name) => page.locator(`#legend div:text-is("${name}") canvas`).evaluate((canvas) => Array.from(canvas.getContext("2d").getImageData(27, 10, 1, 1).data));
    const colours = await Promise.all(["river", "rice_field", "grassland", "water"].map(colour));
    assert.deepEqual(colours.map(([, green, blue]) => blue > green), [false, false, false, true]);
    assert.equal(new Set(colours.map(String)).size, 4);
  });
});

test("a mark on a plot leads to its moment, where each overlay changes the board", () =>
  visit(long, async (page) => {
    await shows(page, ".mark.wake", "seat 2 wakes up");
    await page.selectOption("#plot", "cities");
    const mark = page.locator(".mark.capture", { hasText: "takes a city of seat" }).last();
    const [, turn, seat] = /Turn (\d+): seat (\d+)/.exec(await mark.textContent());
    await mark.click();
    await shows(page, "#moment", `Turn ${turn} of 80, seat ${seat}`);
    await shows(page, "#panel .tag", "captures");
    const pictures = new Set([await picture(page)]);
    for (const [key, button, pressed] of [["d", "#danger", true], ["m", "#moves", false], ["a", "#army", false]]) {
      await press(page, key, button, pressed);
      pictures.add(await picture(page));
    }
    assert.equal(pictures.size, 4);
    await page.selectOption("#plot", "powers");
    await page.focus("#judge");
    await page.keyboard.press("ArrowDown");
    assert.deepEqual(await page.evaluate(() => [document.activeElement.id, document.activeElement.value]), ["judge", "2"]);
    await shows(page, ".mark.truce", "accepts the truce");
  }));

test("a saved request is the one that was planned, and makes a page of its own", async () => {
  let file;
  await visit(`${long}#31:3`, async (page) => void (file = await save(page, page.locator("#save"))));
  assert.equal(readFileSync(join(scratch, file), "utf8"), rakip("replay", "long.rakip", "--request", "31:3"));
  const { explanation } = JSON.parse(rakip("plan", file, "--json"));
  await visit(inspect(file), async (page) => {
    await shows(page, "#summary", "One request, of seat 3 on turn 31.");
    assert.deepEqual(await page.locator("#panel h3:text('Orders') + ol .soft").allTextContents(), explanation.reasons.map((it) => it.sentence));
    assert.ok(await page.locator("#timeline").isHidden());
  });
});

test("a move that today's planner would not make is said to be so, and has no reason", () => {
  rakip("match", "--seed", "3", "--length", "short", "--seats", "expansionist:hard,expansionist:hard", "--record", "old.rakip");
  // The record now claims that another difficulty played, as if the planner had changed since.
  const bytes = readFileSync(join(scratch, "old.rakip"), "latin1");
  writeFileSync(join(scratch, "old.rakip"), bytes.replaceAll("\x22\x04hard", "\x22\x04easy"), "latin1");
  return visit(inspect("old.rakip"), async (page) => {
    await shows(page, "#revision", "Today's planner differs in");
    const disowned = page.locator("#panel li", { hasText: "Today's planner would not do this." });
    await page.click("#revision button");
    await shows(page, "#panel p.warning", "would not play this call as recorded");
    while ((await disowned.count()) === 0) await page.click("#revision button");
    assert.equal(await disowned.locator(".soft, .terms").count(), 0);
    // Where the plans have parted, the same attack may kill in one and only wound in the other.
    let strikes = 0;
    for (let frame = 40; frame < 80; frame++) {
      await page.locator("#slider").fill(String(frame));
      await shows(page, "#moment", `Turn ${frame / 2 + 1 >> 0} of 40, seat ${(frame % 2) + 1}`);
      for (const text of await page.locator("#panel li", { hasText: /(Destroys|Strikes) the/ }).allTextContents()) {
        assert.equal(text.includes("Destroys the"), text.includes("kills"), text);
        strikes++;
      }
    }
    assert.ok(strikes > 0);
  });
});

test("a call without a request has no reasons, and a city in fog is told apart from the truth", () => {
  rakip("match", "--seed", "3", "--length", "short", "--seats", "mixed:hard,mixed:hard", "--record", "human.json");
  const record = JSON.parse(readFileSync(join(scratch, "human.json"), "utf8"));
  record.roster.shift();
  for (const call of record.calls.filter(({ seat }) => seat === 1)) delete call.request;
  writeFileSync(join(scratch, "human.json"), JSON.stringify(record));
  const { cities } = JSON.parse(rakip("replay", "human.json", "--request", "30:2")).view;
  const remembered = cities.find((city) => city.lastSeen);
  return visit(`${inspect("human.json")}#30:1`, async (page) => {
    await shows(page, "#panel .warning", "no request for this call");
    await shows(page, "#seats .moving", "external");
    assert.equal(await page.locator("#panel li .soft, #save").count(), 0);
    assert.deepEqual(await page.locator("#judge option").allTextContents(), ["seat 2"]);
    await page.keyboard.press("ArrowRight");
    await press(page, "2", "[title='The fog of seat 2']");
    await click(page, remembered);
    await shows(page, "#panel .warning", `last seen, on turn ${remembered.lastSeen}.`);
    await shows(page, "#panel dd", `${remembered.population}, production`);
    assert.equal(await page.locator("#panel dl").count(), 1);
    await page.click("#truth");
    await shows(page, "#panel .truth h2", `at (${remembered.x}, ${remembered.y})`);
  });
});

test("a square board with workers steps to its end", () => {
  const { turns } = JSON.parse(rakip("match", "--ruleset", "classic", "--length", "short", "--seats", "mixed:hard,mixed:easy", "--record", "classic.rakip", "--json"));
  return visit(inspect("classic.rakip"), async (page) => {
    await shows(page, "#legend", "worker");
    await press(page, "f", "#viewers button:text-matches('Mover')");
    for (let turn = 0; turn <= turns; turn++) await page.keyboard.press("ArrowDown");
    await page.keyboard.press("ArrowRight");
    await shows(page, "#panel", "The end of the record");
  });
});

test("names with markup show as text, and a ruleset of the record's own can be saved", async () => {
  const [terrain, unit, ruleset] = ["<img src=x onerror=f()>", "</script><u>u", "<u>reef&amp;"];
  const rules = readFileSync(join(root, "client-examples/rulesets/reef/rules.toml"), "utf8");
  const settler = /name = ("[^"]+")\n(?:.+\n)*?role = "settler"/.exec(rules)[1];
  mkdirSync(join(scratch, "marked"));
  const marked = rules.replaceAll('"sand"', `"${terrain}"`).replaceAll(settler, `"${unit}"`).replace('"reef"', `"${ruleset}"`);
  writeFileSync(join(scratch, "marked/rules.toml"), marked);
  rakip("match", "--rules", "marked", "--ruleset", ruleset, "--seats", "mixed:hard,mixed:easy", "--record", "marked.rakip");
  await visit(inspect("marked.rakip"), async (page) => {
    await shows(page, "#summary", ruleset);
    await shows(page, "#legend", terrain);
    await page.locator("#panel button.link", { hasText: unit }).first().click();
    await shows(page, "#panel h2", unit);
    assert.equal(await page.locator("img, u").count(), 0);
    await page.keyboard.press("Escape");
    const file = await save(page, page.locator("#save"));
    await save(page, page.getByRole("button", { name: "rules.toml" }));
    assert.ok(rakip("plan", file, "--rules", "saved").includes(unit));
  });
});

/** A page of one request of seat 1, with every tile in sight. */
function inspectView(name, view, ...flags) {
  const sight = view.terrain.map((row) => "v".repeat(row.length));
  const request = { seed: "1", personality: "opportunist", difficulty: "hard", view: { seat: 1, turn: 20, sight, ...view } };
  writeFileSync(join(scratch, name), JSON.stringify(request));
  return inspect(name, ...flags);
}

test("a match with teams and dice shows each call, its odds beside what happened, research and the winners", async () => {
  const seats = "opportunist:hard@1,opportunist:hard@2,mixed:hard@1,mixed:normal@2";
  const flags = ["--ruleset", "empires", "--seed", "2", "--length", "short", "--landform", "one_mass", "--size", "26x22", "--seats", seats];
  const { winners, seats: ends } = JSON.parse(rakip("match", ...flags, "--record", "war.json", "--json"));
  const watched = rakip("match", ...flags, "--watch").split(/^(?=Turn \d+, seat)/m);
  const address = (text) => /^Turn (\d+), seat (\d+) \(.*\)(?:, call (\d+))?/.exec(text).slice(1).map((number) => number ?? 1);
  const url = inspect("war.json");
  await visit(url, async (page) => {
    const open = async (text) => {
      const [turn, seat, call] = address(text);
      await page.goto(`${url}#${turn}:${seat}:${call}`);
      await shows(page, "#moment", new RegExp(`^Turn ${turn} of 50, seat ${seat}(, call ${call} of \\d+)?$`));
    };
    // The attacker was the likelier to win, and lost.
    const upset = /\b([6-9]\d% to win); (?:deals \d+, )?takes \d+, +dies/;
    const fight = watched.find((text) => upset.test(text));
    await open(fight);
    await page.locator("#panel li", { has: page.locator(".odds", { hasText: upset.exec(fight)[1] }), hasText: /takes \d+, dies/ }).first().waitFor();
    await open(watched.find((text) => text.includes("halts at")));
    await shows(page, "#panel li .tag", /halts at \(\d+, \d+\)/);

    const again = watched.find((text) => /^Turn .*, call 2$/m.test(text));
    const [turn, seat] = address(again);
    await open(again);
    const file = await save(page, page.locator("#save"));
    assert.equal(readFileSync(join(scratch, file), "utf8"), rakip("replay", "war.json", "--request", `${turn}:${seat}:2`));
    await page.keyboard.press("ArrowLeft");
    await shows(page, "#panel h2", `Turn ${turn}, call 1 of`);
    await shows(page, "#panel dd", "asks to be called again");
    await shows(page, "#seats .stores", /\d+ science, \d+ culture; researching \w+ for \d+/);
    assert.ok(await page.locator("#revision").isHidden());

    await page.keyboard.press("End");
    await shows(page, "#panel", `Seats ${winners.join(" and ")} win`);
    const rows = await page.locator("#seats tr:not(.stores):has(td)").allTextContents();
    assert.deepEqual(rows.map((row) => /\+(\d)(won)?/.exec(row).slice(1)), [3, 4, 1, 2].map((ally, at) => [String(ally), winners.includes(at + 1) ? "won" : undefined]));
    await shows(page, "#seats .stores", `${ends[winners.find((it) => !ends[it - 1].out) - 1].yields.science} science`);
  });
});

test("a stack lists its ships and cargo, and a city without health has only its soldiers", () => {
  const url = inspectView("fleet.json", {
    ruleset: "empires",
    terrain: ["gg~~oo~~gg~~", "gg~~oo~~gg~~", "gg~~oo~~gg~~", "gg~~oo~~gg~~"],
    cities: [{ x: 1, y: 0, capital: true }, { x: 8, y: 2, owner: 2 }],
    units: [
      { id: 1, kind: "spearmen", x: 1, y: 0, health: 70 },
      { id: 2, kind: "workers", x: 1, y: 0 },
      { id: 3, kind: "raft", x: 3, y: 2 },
      { id: 4, kind: "settlers", x: 3, y: 2 },
      { id: 5, kind: "swordsmen", x: 3, y: 2 },
      { kind: "galley", x: 7, y: 0, owner: 2, health: 40 },
      { kind: "galley", x: 7, y: 0, owner: 2 },
    ],
  });
  return visit(url, async (page) => {
    for (const entry of ["transport ship", "ranged ship", "units on the tile"]) await shows(page, "#legend", entry);
    await shows(page, "#panel h2", "Turn 20");
    const lines = (await survey(page))["(3, 2)"].text.split("\n");
    assert.deepEqual(lines.slice(1), ["raft of seat 1, health 100", "settlers of seat 1, health 60, aboard", "swordsmen of seat 1, health 100, aboard"]);
    await click(page, { x: 3, y: 2 });
    await shows(page, "#panel dd", "2 of 3 berths");
    await click(page, { x: 3, y: 2 });
    await shows(page, "#panel h2", "settlers 4 at (3, 2)");
    await page.locator(".stack button", { hasText: "swordsmen" }).click();
    await shows(page, "#panel h2", "swordsmen 5 at (3, 2)");
    await shows(page, "#panel dd", "cargo of a ship");
    for (const health of [100, 40]) {
      await click(page, { x: 7, y: 0 });
      await shows(page, "#panel dd", `${health} of 100`);
    }
    await click(page, { x: 1, y: 0 });
    await shows(page, "#panel dd", "only its soldiers: 70 health");
    assert.deepEqual(await page.locator(".stack button").allTextContents(), ["spearmen", "workers"]);
    await click(page, { x: 8, y: 2 });
    await shows(page, "#panel dd", "takes it by walking in");
  });
});

test("an arrow over the seam between north and south does not cross the board", () => {
  mkdirSync(join(scratch, "torus"));
  const rules = readFileSync(join(root, "engine/rulesets/empires/rules.toml"), "utf8");
  writeFileSync(join(scratch, "torus/rules.toml"), rules.replace('"empires"', '"torus"').replace("[grid]", "[grid]\nwrap_y = true"));
  const view = {
    ruleset: "torus",
    terrain: Array.from({ length: 12 }, () => "g".repeat(12)),
    units: [{ id: 1, kind: "swordsmen", x: 5, y: 0 }, { kind: "workers", x: 5, y: 11, owner: 2 }],
  };
  return visit(inspectView("torus.json", view, "--rules", "torus"), async (page) => {
    await shows(page, "#summary", "wrapping east to west and north to south");
    await shows(page, "#panel li", "swordsmen 1 attacks (5, 11)");
    const middle = () =>
      page.locator("#board").evaluate((canvas) => canvas.getContext("2d").getImageData(0, canvas.height / 2, canvas.width, 1).data.join());
    const [whole, row] = [await picture(page), await middle()];
    await press(page, "m", "#moves", false);
    assert.notEqual(await picture(page), whole);
    assert.equal(await middle(), row);
  });
});

test("a host's options are listed, with why each was or was not chosen", () => {
  const view = { seat: 1, turn: 3, terrain: ["....~.", "......"], units: [{ id: 1, kind: "spearman", x: 4, y: 0 }, { kind: "archer", x: 4, y: 1, owner: 2 }] };
  const blow = (id, label, damage) => ({ id, label, unit: 1, outcomes: [{ harms: [{ tile: { x: 4, y: 1 }, damage }] }] });
  const options = [blow(1, "<b>smite</b>", 100), blow(2, "poke", 1), { id: 3, label: "feast", outcomes: [{}], blocked: {} }];
  const host = { covers: ["COMMAND_KIND_ATTACK", "COMMAND_KIND_MOVE"], options };
  writeFileSync(join(scratch, "hosted.json"), JSON.stringify({ seed: 1, personality: "opportunist", difficulty: "hard", view, host }));
  return visit(inspect("hosted.json"), async (page) => {
    await shows(page, "#panel li", "Destroys the archer at (4, 1).");
    const rows = await page.locator("#panel .options > li").allTextContents();
    assert.equal(rows.length, 3);
    assert.match(rows[0], /^spearman 1: <b>smite<\/b> \(option 1\)chosen/);
    assert.match(rows[1], /poke.*another choice is better/);
    assert.match(rows[2], /feast.*not legal now/);
  });
});

// The pages of `rakip arena --html` and `rakip load --html`.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertFits, binary, rakip, scratch, visit } from "./harness.js";

/** Checks what every report must hold to, and then `drive`s it. */
function open(file, drive) {
  return visit(pathToFileURL(join(scratch, file)).href, async (page) => {
    assert.equal(await page.locator("script, img, b, u").count(), 0);
    const overflowing = await page.evaluate(() => {
      const outside = (text) => {
        const [inner, outer] = [text, text.closest("section")].map((one) => one.getBoundingClientRect());
        return inner.left < outer.left || inner.right > outer.right;
      };
      return [...document.querySelectorAll("svg text")].filter(outside).map((text) => text.textContent);
    });
    assert.deepEqual(overflowing, []);
    await assertFits(page);
    await drive(page);
  });
}

const card = (page, title) => page.locator("section", { has: page.getByRole("heading", { name: title, exact: true }) });

test("an arena page shows names with markup as text", async () => {
  rakip("rules", "export", "standard", "mine");
  const file = join(scratch, "mine/opponents.toml");
  writeFileSync(file, readFileSync(file, "utf8").replace('name = "defensive"', 'name = "<u>shy</u>"'));
  const name = `"><img src=x onerror=alert(1)>${"W".repeat(200)}`;
  const flags = ["--rules", "mine", "--length", "short", "--matches", "6", "--json", "--html", "arena.html"];

  rakip("arena", `easy,name=${name}`, "passive", ...flags);
  await open("arena.html", async (page) => {
    assert.ok((await page.locator("h1").textContent()).includes(name));
    assert.ok((await card(page, "Win rate by personality").locator("text").allTextContents()).includes("<u>shy</u>"));
  });

  const { results } = JSON.parse(rakip("arena", `easy,name=${name}`, "passive", "hard", ...flags));
  await open("arena.html", async (page) => {
    const cell = card(page, "Cross table").getByTitle(`${name} against hard:`);
    const points = results.duels[1].sides[0].points.mean;
    assert.equal(parseFloat(await cell.textContent()), Number((100 * points).toFixed(1)));
  });
});

test("a load page draws its curves, and shows a URL with markup as text", async (context) => {
  const server = spawn(binary, ["serve", "--listen", "127.0.0.1:0"], { stdio: ["ignore", "ignore", "pipe"] });
  context.after(() => server.kill());
  let address;
  for await (const line of createInterface(server.stderr)) {
    address = line.split("listening on ")[1];
    if (address) break;
  }
  const url = `http://${address}/&lt;b&gt;#<b>bold</b>`;
  const pace = ["--rate", "100", "--calls", "60", "--warm-up", "0s", "--deadline", "10m"];
  const work = ["--matches", "1", "--length", "short"];
  const report = JSON.parse(rakip("load", "--remote", url, ...pace, ...work, "--json", "--html", "load.html"));
  await open("load.html", async (page) => {
    assert.match(await page.locator("h1").textContent(), /^Passed every check: 60 of 60 calls/);
    assert.ok((await page.locator("header").textContent()).includes(url));
    assert.ok(await card(page, "Latency by percentile").locator("polyline").isVisible());
    assert.equal(await card(page, "Throughput over time").locator("svg title").count(), report.intervals.length);
  });
});

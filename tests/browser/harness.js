// Chromium, the binary under test and a scratch folder, for every browser test.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { chromium } from "playwright-core";

export const root = resolve(import.meta.dirname, "../..");
export const binary = resolve(process.env.RAKIP_BINARY ?? join(root, "target/debug/rakip"));
export const scratch = mkdtempSync(join(tmpdir(), "rakip-browser-"));

const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
export const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });

after(async () => {
  await browser.close();
  rmSync(scratch, { recursive: true });
});

/** Runs `rakip` in the scratch folder, and gives its standard output. */
export function rakip(...args) {
  return execFileSync(binary, args, { cwd: scratch, encoding: "utf8", maxBuffer: 1 << 28 });
}

export const LAPTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 390, height: 720 }, isMobile: true, hasTouch: true };

/** The page is no wider than the screen, and its colours follow the system's theme. */
export async function assertFits(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width);
  for (const [colorScheme, isLight] of [["dark", false], ["light", true]]) {
    await page.emulateMedia({ colorScheme });
    const [ground, ink] = await page.$eval("body", (body) => {
      const { backgroundColor, color } = getComputedStyle(body);
      return [backgroundColor, color].map((rgb) => Number(/\d+/.exec(rgb)));
    });
    assert.deepEqual([ground > 200, ink > 200], [isLight, !isLight]);
  }
}

/** Opens `url` for `drive`. A console error, an exception or a request to another origin fails the test. */
export async function visit(url, drive, { expectsErrors, ...device } = LAPTOP) {
  const page = await browser.newPage(device);
  const own = url.startsWith("file:") ? url.split("#")[0] : new URL(url).origin;
  const faults = [];
  page.on("console", (message) => message.type() === "error" && !expectsErrors && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("request", (request) => {
    if (![own, "data:", "blob:"].some((start) => request.url().startsWith(start))) faults.push(request.url());
  });
  page.setDefaultTimeout(30_000);
  try {
    await page.goto(url);
    await drive(page);
  } finally {
    await page.close();
    assert.deepEqual(faults, []);
  }
}

// Starts the game's backend and, unless it is given one, a Rakip server for it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

import { connect } from "../connection.js";
import { checkSeed } from "../seed.js";
import { createApi } from "./api.js";
import { createSite } from "./http.js";

const MANIFEST = fileURLToPath(new URL("../../../../Cargo.toml", import.meta.url));

/** Runs `rakip serve` on a free port for as long as this process lives, and gives its address. */
function startRakip(rules: string[]): Promise<string> {
  const binary = process.env.RAKIP_BINARY;
  const cargo = binary ? [] : ["run", "--manifest-path", MANIFEST, "--bin", "rakip", "--"];
  const serve = ["serve", "--listen=127.0.0.1:0", "--log=info", ...rules.map((folder) => `--rules=${folder}`)];
  const child = spawn(binary || "cargo", [...cargo, ...serve], { stdio: ["ignore", "ignore", "pipe"] });
  process.on("exit", () => child.kill());
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit());
  child.on("error", fail).on("close", () => fail(new Error("rakip serve has stopped")));
  return new Promise((resolve) => {
    createInterface(child.stderr).on("line", (line) => {
      console.error(line);
      const address = /listening on ([\d.:]+)/.exec(line)?.[1];
      if (address) resolve(address);
    });
  });
}

async function main(): Promise<void> {
  const { server, port, seed, rules } = parseArgs({
    options: {
      server: { type: "string" },
      port: { type: "string", default: "8080" },
      seed: { type: "string" },
      rules: { type: "string", multiple: true, default: [] },
    },
  }).values;
  if (seed !== undefined) checkSeed(seed);
  if (!/^\d+$/.test(port) || Number(port) > 65535) throw new Error("--port must be from 0 to 65535");
  if (server && rules.length) throw new Error("with --server, give --rules to that server instead");

  const rakip = connect(server ?? (await startRakip(rules)), process.env.RAKIP_TOKEN);
  const site = createSite(createApi(rakip, seed)).listen(Number(port), "127.0.0.1");
  await once(site, "listening");
  console.log(`Play at http://127.0.0.1:${(site.address() as AddressInfo).port}/`);
}

function fail(error: Error): never {
  console.error(error.message);
  process.exit(1);
}

main().catch(fail);

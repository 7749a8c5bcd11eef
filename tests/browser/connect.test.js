// A web page calls the server itself, with the stock connect-web client.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, test } from "node:test";
import { buildSync } from "esbuild";

import { binary, browser, rakip, root } from "./harness.js";

const REQUEST = join(root, "client-examples/python/request.json");
const CLIENT = `
  import * as protobuf from "@bufbuild/protobuf";
  import { FileDescriptorSetSchema } from "@bufbuild/protobuf/wkt";
  import { createClient } from "@connectrpc/connect";
  import * as web from "@connectrpc/connect-web";

  globalThis.plan = async ({ descriptors, transport, options, request }) => {
    const files = protobuf.fromBinary(FileDescriptorSetSchema, Uint8Array.from(descriptors));
    const service = protobuf.createFileRegistry(files).getService("rakip.v1.OpponentService");
    const { input, output } = service.method.planTurn;
    const client = createClient(service, web[transport](options));
    return client.planTurn(protobuf.fromJson(input, request), { headers: { authorization: "Bearer sesame" } }).then(
      (answer) => protobuf.toJson(output, answer),
      ({ code, rawMessage }) => ({ code, rawMessage }),
    );
  };`;

const script = buildSync({ stdin: { contents: CLIENT, resolveDir: import.meta.dirname }, bundle: true, write: false });
const descriptors = [...execFileSync("buf", ["build", join(root, "proto"), "--exclude-source-info", "-o", "-"])];

async function site() {
  const server = createServer((_, response) => response.setHeader("content-type", "text/html").end("<p>"));
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

const [listed, other] = [await site(), await site()];
const server = spawn(binary, ["serve", "--listen=127.0.0.1:0", `--cors-origin=${listed}`], {
  env: { ...process.env, RAKIP_TOKEN: "sesame" },
});
after(() => server.kill());
let baseUrl;
for await (const line of createInterface(server.stderr)) {
  baseUrl = /listening on ([\d.:]+)/.exec(line)?.[1].replace(/^/, "http://");
  if (baseUrl) break;
}

async function plan(origin, transport, useBinaryFormat, request) {
  const page = await browser.newPage();
  await page.goto(origin);
  await page.addScriptTag({ content: script.outputFiles[0].text });
  const call = { descriptors, transport, options: { baseUrl, useBinaryFormat }, request };
  return page.evaluate((call) => globalThis.plan(call), call).finally(() => page.close());
}

for (const [transport, isBinary] of [
  ["createConnectTransport", false],
  ["createConnectTransport", true],
  ["createGrpcWebTransport", true],
]) {
  test(`${transport}, in ${isBinary ? "binary" : "JSON"}, serves only a listed site`, async () => {
    const request = JSON.parse(readFileSync(REQUEST, "utf8"));
    assert.deepEqual(await plan(listed, transport, isBinary, request), JSON.parse(rakip("plan", "--json", REQUEST)));
    const refused = await plan(listed, transport, isBinary, { ...request, difficulty: "heroic" });
    assert.equal(refused.code, 3);
    assert.match(refused.rawMessage, /^difficulty: /);
    assert.match((await plan(other, transport, isBinary, request)).rawMessage, /Failed to fetch/);
  });
}

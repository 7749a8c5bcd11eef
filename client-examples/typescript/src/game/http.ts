// Serves the page's files, and the API as JSON.

import { readdirSync, readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type Server } from "node:http";
import { extname } from "node:path";
import { json } from "node:stream/consumers";

import { type ServiceError, status } from "@grpc/grpc-js";

import type { Api } from "./protocol.js";

const MOST_BODY_BYTES = 16 << 10;
const TYPES: Record<string, string> = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript" };
const HTTP_STATUS = new Map([
  [status.INVALID_ARGUMENT, 400],
  [status.FAILED_PRECONDITION, 409],
  [status.ABORTED, 409],
]);

/** A request that is turned down, with an HTTP status and words for the player. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export function createSite(api: Api): Server {
  const methods = new Map(Object.entries(api).map(([name, method]) => [`/api/${name}`, method]));
  const files = new Map<string, Buffer>();
  for (const folder of ["../../public/", "../page/"].map((path) => new URL(path, import.meta.url))) {
    for (const name of readdirSync(folder)) files.set(`/${name}`, readFileSync(new URL(name, folder)));
  }

  async function answer(request: IncomingMessage): Promise<[type: string, body: Buffer | string]> {
    // Another site could reach this port through the player's browser, by a name of its own or with a plain form.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.host ?? "")) throw new Refusal(403, "unknown host");
    const path = request.url!.replace(/\?.*/, "").replace(/^\/$/, "/index.html");
    const [file, method] = [files.get(path), methods.get(path)];
    if (file && request.method === "GET") return [TYPES[extname(path)] ?? "text/plain", file];
    if (!method || request.method !== "POST") throw new Refusal(404, "not found");
    if (!request.headers["content-type"]?.startsWith("application/json")) throw new Refusal(415, "send JSON");
    return ["application/json", JSON.stringify(await method(await readBody(request)))];
  }

  return createServer(async (request, response) => {
    const send = (code: number, type: string, body: Buffer | string): void => {
      response.setHeader("content-security-policy", "default-src 'self'; img-src data:; frame-ancestors 'none'");
      response.writeHead(code, { "content-type": `${type}; charset=utf-8` }).end(body);
    };
    try {
      send(200, ...(await answer(request)));
    } catch (error) {
      const refusal = explain(error);
      send(refusal.status, "application/json", JSON.stringify({ error: refusal.message }));
    }
  });
}

async function readBody(request: IncomingMessage): Promise<object> {
  // Node reads no more of a body than its stated length.
  if (!(Number(request.headers["content-length"]) <= MOST_BODY_BYTES)) {
    throw new Refusal(413, `a body needs a content-length of at most ${MOST_BODY_BYTES}`);
  }
  const body = await json(request).catch(() => null);
  if (typeof body !== "object" || !body) throw new Refusal(400, "the body must be a JSON object");
  return body;
}

function explain(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const { code, details = "" } = error as ServiceError;
  // JSON of the wrong shape fails in the encoder, which grpc-js reports as INTERNAL.
  const known = details.startsWith("Request message serialization failure") ? 400 : HTTP_STATUS.get(code);
  if (known) return new Refusal(known, details);
  console.error(error);
  return new Refusal(502, "the call to Rakip failed; try again");
}

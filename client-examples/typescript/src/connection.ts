// Deadlines and retries. Rakip keeps nothing between calls, so every call is safe to repeat.

import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import * as grpc from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";

import type { ProtoGrpcType as OpponentPackage } from "./generated/opponent.js";
import type { ApplyCommandsRequest } from "./generated/rakip/v1/ApplyCommandsRequest.js";
import type { ApplyCommandsResponse__Output } from "./generated/rakip/v1/ApplyCommandsResponse.js";
import type { AssessThreatsRequest } from "./generated/rakip/v1/AssessThreatsRequest.js";
import type { AssessThreatsResponse__Output } from "./generated/rakip/v1/AssessThreatsResponse.js";
import type { DescribeRulesRequest } from "./generated/rakip/v1/DescribeRulesRequest.js";
import type { DescribeRulesResponse__Output } from "./generated/rakip/v1/DescribeRulesResponse.js";
import type { GetViewRequest } from "./generated/rakip/v1/GetViewRequest.js";
import type { GetViewResponse__Output } from "./generated/rakip/v1/GetViewResponse.js";
import type { ListCommandsRequest } from "./generated/rakip/v1/ListCommandsRequest.js";
import type { ListCommandsResponse__Output } from "./generated/rakip/v1/ListCommandsResponse.js";
import type { NewMatchRequest } from "./generated/rakip/v1/NewMatchRequest.js";
import type { NewMatchResponse__Output } from "./generated/rakip/v1/NewMatchResponse.js";
import type { PlanTurnRequest } from "./generated/rakip/v1/PlanTurnRequest.js";
import type { PlanTurnResponse__Output } from "./generated/rakip/v1/PlanTurnResponse.js";
import type { ProtoGrpcType as RefereePackage } from "./generated/referee.js";

const DEADLINE_MS = 10_000;
const ATTEMPTS = 6;
const FIRST_PAUSE_MS = 100;
// A deadline that passes on the server first, or a stream that a proxy resets, arrives as CANCELLED.
const TRANSIENT = new Set([grpc.status.UNAVAILABLE, grpc.status.DEADLINE_EXCEEDED, grpc.status.CANCELLED]);

// These options match those of `npm run generate`. A 64-bit integer is a string, since a number rounds above 2^53.
const definition = loadSync(["rakip/v1/opponent.proto", "rakip/v1/referee.proto"], {
  includeDirs: [fileURLToPath(new URL("../../../proto", import.meta.url))],
  longs: String,
  enums: String,
  defaults: true,
  oneofs: true,
});
const { v1 } = (grpc.loadPackageDefinition(definition) as unknown as OpponentPackage & RefereePackage).rakip;

type Method<Request, Response> = (
  request: Request,
  metadata: grpc.Metadata,
  options: grpc.CallOptions,
  done: grpc.requestCallback<Response>,
) => grpc.ClientUnaryCall;

/** Rakip's methods as promises. A call that fails for good rejects with a `grpc.ServiceError`. */
export function connect(address: string, token?: string) {
  const credentials = grpc.credentials.createInsecure();
  // Where the name has several addresses, use them all.
  const options = { "grpc.service_config": JSON.stringify({ loadBalancingConfig: [{ round_robin: {} }] }) };
  const referee = new v1.RefereeService(address, credentials, options);
  const opponent = new v1.OpponentService(address, credentials, options);
  const metadata = new grpc.Metadata();
  if (token) metadata.set("authorization", `Bearer ${token}`);

  function retrying<Request, Response>(method: Method<Request, Response>) {
    return async (request: Request): Promise<Response> => {
      for (let attempt = 1; ; attempt++) {
        try {
          return await new Promise<Response>((resolve, reject) => {
            method(request, metadata, { deadline: Date.now() + DEADLINE_MS }, (error, response) =>
              response ? resolve(response) : reject(error),
            );
          });
        } catch (error) {
          if (attempt === ATTEMPTS || !TRANSIENT.has((error as grpc.ServiceError).code)) throw error;
        }
        // The jitter keeps callers that were refused together from coming back together.
        await sleep(FIRST_PAUSE_MS * 2 ** (attempt - 1) * (0.5 + Math.random()));
      }
    };
  }

  return {
    newMatch: retrying<NewMatchRequest, NewMatchResponse__Output>((...call) => referee.newMatch(...call)),
    getView: retrying<GetViewRequest, GetViewResponse__Output>((...call) => referee.getView(...call)),
    applyCommands: retrying<ApplyCommandsRequest, ApplyCommandsResponse__Output>((...call) =>
      referee.applyCommands(...call),
    ),
    listCommands: retrying<ListCommandsRequest, ListCommandsResponse__Output>((...call) =>
      referee.listCommands(...call),
    ),
    describeRules: retrying<DescribeRulesRequest, DescribeRulesResponse__Output>((...call) =>
      opponent.describeRules(...call),
    ),
    planTurn: retrying<PlanTurnRequest, PlanTurnResponse__Output>((...call) => opponent.planTurn(...call)),
    assessThreats: retrying<AssessThreatsRequest, AssessThreatsResponse__Output>((...call) =>
      opponent.assessThreats(...call),
    ),
    close(): void {
      referee.close();
      opponent.close();
    },
  };
}

export type Rakip = ReturnType<typeof connect>;

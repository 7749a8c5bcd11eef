// Rakip's methods as promises. Deadlines and retries are gRPC's own, as the published service config sets them.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

import * as grpc from "@grpc/grpc-js";
import { loadSync } from "@grpc/proto-loader";

import type { ProtoGrpcType as OpponentPackage } from "./generated/opponent.js";
import type { ProtoGrpcType as RefereePackage } from "./generated/referee.js";

const PROTO = new URL("../../../proto/", import.meta.url);

// These options match those of `npm run generate`. A 64-bit integer is a string, since a number rounds above 2^53.
const definition = loadSync(["rakip/v1/opponent.proto", "rakip/v1/referee.proto"], {
  includeDirs: [fileURLToPath(PROTO)],
  longs: String,
  enums: String,
  defaults: true,
  oneofs: true,
});
const { v1 } = (grpc.loadPackageDefinition(definition) as unknown as OpponentPackage & RefereePackage).rakip;

/** A call that fails for good rejects with a `grpc.ServiceError`. */
export function connect(address: string, token?: string) {
  const credentials = grpc.credentials.createInsecure();
  const options = { "grpc.service_config": readFileSync(new URL("service-config.json", PROTO), "utf8") };
  const referee = new v1.RefereeService(address, credentials, options);
  const opponent = new v1.OpponentService(address, credentials, options);
  const metadata = new grpc.Metadata();
  if (token) metadata.set("authorization", `Bearer ${token}`);

  function promised<Request, Response>(
    client: grpc.Client,
    method: (request: Request, done: grpc.requestCallback<Response>) => unknown,
  ) {
    return (request: Request) =>
      new Promise<Response>((resolve, reject) => {
        const done: grpc.requestCallback<Response> = (error, answer) => (answer ? resolve(answer) : reject(error));
        Reflect.apply(method, client, [request, metadata, done]);
      });
  }

  return {
    newMatch: promised(referee, referee.newMatch),
    applyCommands: promised(referee, referee.applyCommands),
    playOpponents: promised(referee, referee.playOpponents),
    getView: promised(referee, referee.getView),
    listCommands: promised(referee, referee.listCommands),
    describeRules: promised(opponent, opponent.describeRules),
    planTurn: promised(opponent, opponent.planTurn),
    assessThreats: promised(opponent, opponent.assessThreats),
    close(): void {
      referee.close();
      opponent.close();
    },
  };
}

export type Rakip = ReturnType<typeof connect>;

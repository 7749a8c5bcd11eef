// What the page may ask for, and the store of matches. Rakip checks the names, tiles and commands.

import { randomBytes, randomUUID } from "node:crypto";

import type { Rakip } from "../connection.js";
import type { Ruleset__Output } from "../generated/rakip/v1/Ruleset.js";
import { Refusal } from "./http.js";
import { act, type Match, scene, start } from "./match.js";
import type { Api, Rules } from "./protocol.js";

const MATCHES_KEPT = 100;

export function createApi(rakip: Rakip, seed?: string): Api {
  const matches = new Map<string, Match>();

  function load(id: string): Match {
    const match = matches.get(id);
    if (!match) throw new Refusal(404, "this backend does not have that match");
    return match;
  }

  function save(id: string, match: Match): void {
    // A map keeps the order of insertion, so its first key is the match that has lain longest.
    matches.delete(id);
    matches.set(id, match);
    if (matches.size > MATCHES_KEPT) matches.delete(matches.keys().next().value!);
  }

  return {
    async rules() {
      const { rulesets } = await rakip.describeRules({});
      return rulesets.filter((ruleset) => ruleset.newest).map(digest);
    },

    async start(setup) {
      if (!Array.isArray(setup.opponents) || !setup.opponents.every(isObject)) {
        throw new Refusal(400, "opponents: must be a list of objects");
      }
      const id = randomUUID();
      save(id, await start(rakip, seed ?? randomBytes(8).readBigUInt64LE().toString(), setup));
      return scene(rakip, id, load(id));
    },

    scene: ({ id }) => scene(rakip, id, load(id)),

    list: ({ id, selection }) =>
      rakip.listCommands({ view: load(id).view, unit: selection?.unit, city: selection?.city }),

    async act({ id, step, command }) {
      if (!isObject(command)) throw new Refusal(400, "command: must be an object");
      const before = load(id);
      const after = await act(rakip, before, step, command);
      // The referee refuses a step that has passed. Two requests at once both get by it, and only one is kept.
      if (load(id) !== before) throw new Refusal(409, "the match has moved on");
      save(id, after);
      return scene(rakip, id, after);
    },
  };
}

function isObject(value: unknown): boolean {
  return typeof value === "object" && value !== null;
}

function digest(ruleset: Ruleset__Output): Rules {
  const { rulesToml: _rules, opponentsToml: _opponents, ...content } = ruleset;
  const personalities = ruleset.personalities.map(({ name, description }) => ({ name, description }));
  const tiers = ruleset.tiers.map(({ name, description, startBonus }) => ({ name, description, startBonus }));
  return { ...content, personalities, tiers };
}

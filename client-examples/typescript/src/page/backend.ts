// Calls the game's backend, and says what went wrong in a player's words.

import type { Api } from "../game/protocol.js";
import { because } from "./words.js";

type Answer<Name extends keyof Api> = Awaited<ReturnType<Api[Name]>>;

class Refused extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

export async function call<Name extends keyof Api>(name: Name, body: Parameters<Api[Name]>[0]): Promise<Answer<Name>> {
  const headers = { "content-type": "application/json" };
  const response = await fetch(`/api/${name}`, { method: "POST", headers, body: JSON.stringify(body) });
  const answer = await response.json();
  if (!response.ok) throw new Refused(response.status, answer.error);
  return answer;
}

export function inWords(error: Error): string {
  const status = error instanceof Refused ? error.status : 0;
  if (status === 404) return "There is no match at this address any more. You can start a new one.";
  if (status === 409) return "The match had already moved on, perhaps in another tab. This is how it stands now.";
  if (status === 422) return `That cannot be done. ${because(error.message)}`;
  // Rakip's message is a field and what is wrong with it, such as "seats: are all on one team".
  if (status === 400) return `That is not possible: the ${error.message.replace(": ", " ")}.`;
  return "The game cannot be reached just now. Nothing is lost, so try again in a moment.";
}

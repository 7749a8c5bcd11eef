"""Plays the match of backend.py over HTTP and JSON, with the standard library alone."""

import argparse
import json
import os
import sys
import time
from http import HTTPStatus
from http.client import HTTPConnection, HTTPException
from typing import Any

ATTEMPTS = 5
SEATS = [("expansionist", "hard"), ("defensive", "hard"), ("opportunist", "normal"), ("mixed", "easy")]


def call(server: HTTPConnection, method: str, **request: object) -> dict[str, Any]:
    headers = {"content-type": "application/json"}
    if token := os.environ.get("RAKIP_TOKEN"):
        headers["authorization"] = f"Bearer {token}"
    for attempt in range(1, ATTEMPTS + 1):
        try:
            server.request(
                "POST", f"/rakip.v1.RefereeService/{method}", json.dumps(request).encode(), headers
            )
            response = server.getresponse()
            body = response.read()
        except ConnectionError:
            # A server retires old connections. The next request opens another.
            server.close()
            if attempt == ATTEMPTS:
                raise
        else:
            if response.status == HTTPStatus.OK:
                return dict(json.loads(body))
            if response.status != HTTPStatus.SERVICE_UNAVAILABLE:
                break
        time.sleep(0.1 * 2**attempt)
    sys.exit(f"{method}: HTTP {response.status}: {body.decode()}")


def play(server: HTTPConnection, seed: str, ruleset: str, teams: bool) -> None:
    seats = [
        {"personality": personality, "difficulty": difficulty, "team": 1 + index % 2 if teams else 0}
        for index, (personality, difficulty) in enumerate(SEATS)
    ]
    match = call(server, "NewMatch", seed=seed, ruleset=ruleset, seats=seats)
    roster = match["roster"]
    # JSON leaves out a field that is empty, so `memories` and `winners` may be missing.
    while "outcome" not in (status := match["status"]):
        carried = {"state": match["state"], "step": status["step"], "memories": match.get("memories", {})}
        match = call(server, "PlayOpponents", seed=seed, roster=roster, **carried)

    winners = " and ".join(f"seat {seat}" for seat in status["outcome"].get("winners", [])) or "nobody"
    print(f"{winners} won on turn {status['turn']}; scores {status['scores']}")
    print(f"final state {match['stateHash']}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--server", default="127.0.0.1:50051", help="its address (default: %(default)s)")
    # It stays text, as 64-bit numbers do in proto JSON: many languages would round one above 2^53.
    parser.add_argument("--seed", default="1", help="decides the map (default: %(default)s)")
    parser.add_argument("--ruleset", default="standard", help="such as empires (default: %(default)s)")
    parser.add_argument("--teams", action="store_true", help="seats 1 and 3 play against 2 and 4")
    arguments = parser.parse_args()
    try:
        play(HTTPConnection(arguments.server, timeout=35), arguments.seed, arguments.ruleset, arguments.teams)
    except (OSError, HTTPException) as error:
        sys.exit(f"{arguments.server}: {error}")


if __name__ == "__main__":
    main()

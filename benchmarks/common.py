"""What the benchmark scripts share."""

import os
import sys
from collections.abc import Iterable, Sequence

# Settings in the environment would change what is measured, or send telemetry somewhere.
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(("RAKIP_", "OTEL_"))}


def print_table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Prints a Markdown table."""
    print(f"| {' | '.join(headings)} |\n{'|---' * len(headings)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |")
    print(flush=True)


def progress(text: str) -> None:
    print(text, file=sys.stderr)

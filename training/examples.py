"""Builds the engine crate's example programs, which do the Go for the training code."""

import json
import subprocess
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WEIGHTS = ROOT / "crates/engine/weights/ranka.safetensors"


@cache
def example(name: str) -> str:
    """The path of a freshly built example."""
    command = ["cargo", "build", "--release", "-p", "ranka-engine", "--example", name]
    built = subprocess.run(
        [*command, "--message-format=json-render-diagnostics"],
        cwd=ROOT,
        stdout=subprocess.PIPE,
        check=True,
    )
    messages = map(json.loads, built.stdout.splitlines())
    return str(next(message["executable"] for message in messages if message.get("executable")))

"""Answers each line of JSON on standard input with one on standard output, and ends with the input.

The first line describes the model. Each later one has a step, or the path for a checkpoint or for the finished model.
internal/lab/finetune/trainer is the other side.
"""

import json
import os
import signal
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from typing import Any, cast

PROTOCOL = 2


def answers(orders: Iterator[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    opening = next(orders)
    if opening["protocol"] != PROTOCOL:
        raise ValueError("this factflow-train is of another release than the worker; install it again")

    from factflow_train.learner import Learner, Opening  # here, so that a broken PyTorch is reported like any other fault

    learner = Learner(cast(Opening, opening))
    if opening["resume"]:
        learner.resume(Path(opening["resume"]))
    yield learner.describe()
    for order in orders:
        if "checkpoint" in order:
            learner.checkpoint(Path(order["checkpoint"]))
            yield {}
        elif "save" in order:
            learner.save(Path(order["save"]))
            yield {}
        else:
            yield {"loss": learner.step(order["rows"], order["rate"], order["seed"])}


def main() -> None:
    if sys.stdin.isatty() or len(sys.argv) > 1:
        sys.exit("A Factflow worker runs this program. See `factflow train --help`.")
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Ctrl-C the worker still asks for a checkpoint
    os.environ["HF_HUB_OFFLINE"] = "1"
    replies = os.fdopen(os.dup(1), "w", buffering=1)
    os.dup2(2, 1)  # whatever a library prints stays out of the replies
    try:
        for answer in answers(json.loads(line) for line in sys.stdin.buffer):
            print(json.dumps(answer), file=replies)
    except Exception as fault:
        traceback.print_exc()
        print(json.dumps({"error": f"{type(fault).__name__}: {fault}"}), file=replies)
        sys.exit(1)

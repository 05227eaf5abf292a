"""Run one model for the benchmark: each line of input is a list of inputs, and each line of output their outputs.

    serve.py JOB NAME@REVISION VARIANT
"""

import json
import logging
import sys
import warnings

import limit
import stages


def main(job: str, model: str, variant: str) -> None:
    warnings.simplefilter("ignore")
    logging.disable()
    answers, sys.stdout = sys.stdout, sys.stderr
    stage = limit.load(model) if variant == "limit" else stages.load(job, model, variant)
    print("[]", file=answers, flush=True)
    for line in sys.stdin:
        print(json.dumps(stage(json.loads(line))), file=answers, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])

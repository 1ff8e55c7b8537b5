"""The process of one Python peer: does the pickled task, and prints the best time and quality."""

import functools
import json
import pickle
import sys
from pathlib import Path

from frame.process import repeat


def main() -> None:
    peer, sample = pickle.loads(Path(sys.argv[1]).read_bytes())
    print(json.dumps(min(repeat(functools.partial(peer.attempt, sample)))))


if __name__ == "__main__":
    main()

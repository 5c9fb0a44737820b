"""`make bench`, or `make bench ARGS="replay latency"` for some parts."""

import sys
import tempfile
from pathlib import Path

from tests.installed import install_wheel
from tools.bench import (
    everything,
    footprint,
    latency,
    long_game,
    narration,
    natural_voice,
    outputs,
    readers,
    replay,
    taps,
)

OF_THE_PROCESS = {
    "replay": replay,
    "latency": latency,
    "footprint": footprint,
    "long-game": long_game,
    "everything": everything,
}
OF_A_PART = {
    "outputs": outputs,
    "readers": readers,
    "taps": taps,
    "narration": narration,
    "natural-voice": natural_voice,
}

held = []
with tempfile.TemporaryDirectory() as scratch:
    command = install_wheel(Path(scratch))
    for name in sys.argv[1:] or [*OF_THE_PROCESS, *OF_A_PART]:
        (folder := Path(scratch, name)).mkdir()
        held.append(
            OF_A_PART[name].run()
            if name in OF_A_PART
            else OF_THE_PROCESS[name].run(folder, command)
        )
sys.exit(0 if all(held) else "A target was missed.")

"""Stands in for the site that has Piper's voices, inside the emulated Pi. At first it is down."""

import hashlib
import json
import tempfile
from pathlib import Path

from tablehand.language.catalogue import codes
from tablehand.outputs.speech.accent import accent_of
from tests.piper import install_model
from tests.rounds import LANGUAGES
from tools.box import host

ADDRESS = "http://127.0.0.1:8099"
FOLDER = "srv/hub/rhasspy/piper-voices/resolve/main"


def add(root):
    """Only the English model is real, since no other is spoken here."""
    index = {}
    with tempfile.TemporaryDirectory() as scratch:
        install_model(Path(scratch))
        for voice in (accent_of(LANGUAGES[code]).piper for code in codes()):
            files = index.setdefault(voice, {"files": {}})["files"]
            for name in (f"{voice}.onnx", f"{voice}.onnx.json"):
                real = Path(scratch, "voice", name)
                content = real.read_bytes() if real.exists() else name.encode()
                host.write(path := root / FOLDER / "all" / name, "")
                path.write_bytes(content)
                digest = hashlib.md5(content).hexdigest()
                files[f"all/{name}"] = {"size_bytes": len(content), "md5_digest": digest}
    host.write(root / FOLDER / "voices.json", json.dumps(index))


def switch_on(box):
    box.shell(f"busybox httpd -p {ADDRESS.removeprefix('http://')} -h /srv/hub >/dev/null 2>&1")

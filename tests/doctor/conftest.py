import pytest


@pytest.fixture
def pi(tmp_path):
    for folder in ("proc/device-tree", "dev", "boot/firmware"):
        (tmp_path / "pi" / folder).mkdir(parents=True)
    (tmp_path / "pi/proc/device-tree/model").write_text("Raspberry Pi 5 Model B\0")
    return tmp_path / "pi"

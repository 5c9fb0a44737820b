"""An installed table's second port, and its signpost for phones on the hotspot."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tablehand.system import network as addresses
from tests.fakes.networks import CABLE, HOTSPOT, PORTAL, own_network
from tests.installed import REPOSITORY
from tests.ports import free_port

pytestmark = pytest.mark.slow
NAME = ("-H", "Host: tablehand.local")


@contextmanager
def installed_table(network, data, *options):
    """Gives its control code."""
    unit = (REPOSITORY / "systemd/tablehand.service").read_text()
    port = dict(re.findall(r"(TABLEHAND_ALSO_PORT)=(\d+)", unit))
    port["TABLEHAND_ROOT"] = str(data)  # this machine may have a web server
    command = [*network.inside, sys.executable, "-m", "tablehand", "run", "--data", data]
    command += ["--reader=none", "--voice=off", *options]
    with subprocess.Popen(command, env=os.environ | port, stdout=subprocess.PIPE) as table:
        try:
            yield (
                next(line for line in table.stdout if b"Control code" in line).split()[-1].decode()
            )
        finally:
            table.terminate()


def test_a_phone_that_pairs_on_one_port_is_paired_on_the_other(data):
    with own_network() as network, installed_table(network, data) as code:
        jar = (*NAME, "-b", data.with_name("jar"), "-c", data.with_name("jar"))
        assert " 401 " in network.get(f"http://{CABLE}:8080/api/deck", *jar)
        origin = ("-H", "Origin: http://tablehand.local")
        assert " 303 " in network.get(f"http://{CABLE}/join", *jar, *origin, "-d", f"code={code}")
        for port in (80, 8080):
            assert " 200 " in network.get(f"http://{CABLE}:{port}/api/deck", *jar)
        assert ":8080" not in network.get(f"http://{CABLE}/join", *jar)


def test_only_on_the_hotspot_is_a_foreign_name_led_to_the_signpost(data):
    assert f"address=/#/{PORTAL}\n" in (REPOSITORY / "systemd/hotspot-names.conf").read_text()
    with own_network() as network, installed_table(network, data):
        for path in ("hotspot-detect.html", "generate_204", "api/state"):
            probe = ("-H", "Host: captive.apple.com")
            led = network.get(f"http://{PORTAL}/{path}", *probe)
            assert " 302 " in led and f"Location: http://{HOTSPOT}/hotspot\n" in led
            assert " 403 " in network.get(f"http://{CABLE}/{path}", *probe)
        signpost = network.get(f"http://{HOTSPOT}/hotspot", "-H", "Accept-Language: de")
        assert f"<b>{HOTSPOT}</b>" in signpost and "/join" not in signpost
        assert " 200 " in network.get(f"http://{PORTAL}/api/state", *NAME)


def test_a_table_that_is_kept_to_one_address_keeps_port_80_to_it_too(data):
    with own_network() as network, installed_table(network, data, "--host=127.0.0.1"):
        assert " 200 " in network.get("http://127.0.0.1/healthz")
        assert network.get(f"http://{CABLE}/healthz") == ""


def test_the_port_is_left_to_a_web_server_that_has_it_or_will_want_it(tmp_path, monkeypatch):
    monkeypatch.setenv("TABLEHAND_ALSO_PORT", str(free_port()))
    monkeypatch.setenv("TABLEHAND_ROOT", str(tmp_path))
    first, while_taken = addresses.listen("127.0.0.1", 0), addresses.listen("127.0.0.1", 0)
    for listener in (*first, *while_taken):
        listener.close()
    (enabled := tmp_path / "etc/systemd/system/multi-user.target.wants").mkdir(parents=True)
    (enabled / "nginx.service").symlink_to("/usr/lib/systemd/system/nginx.service")
    [only] = addresses.listen("127.0.0.1", 0)
    only.close()
    assert (len(first), len(while_taken)) == (2, 1)

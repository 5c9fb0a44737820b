"""Wi-Fi from the page, with Debian's NetworkManager, polkit and the service's real sandbox.

A phone sends every form over the air. The checks read the page over the emulated cable, which stays
up while the radio changes network.
"""

import html
import re
import time

from tools.box import layers, wifi_radios
from tools.box.evening import switched_on
from tools.box.page import wait_for
from tools.box.wifi_radios import (
    Network,
    Phone,
    follow,
    network_in_use,
    switch_router_off,
    switch_router_on,
)

HOME = Network(b"Our Home", "horses-and-hay")
# Each of these characters means something to nmcli, a shell or a page, and E9 is not UTF-8.
ODD = Network(b'-Caf\xe9: "a\\b"\n<i>\'s ', " p:a\\ss #wörd$ ")
HIDDEN = Network(b"--ask", hidden=True)
WPA3 = Network("Büro".encode(), "only-wpa-three", key_management="SAE")
BOTH = Network(b"Gran", "biscuits-and-tea", key_management="WPA-PSK SAE")
WRONG = "not-the-password"
PROFILES = "/etc/NetworkManager/system-connections"


def layer():
    sources = [*layers.checkout_files(), *wifi_radios.FILES.values()]
    return layers.layer("wifi", layers.with_services(), sources, _build)


def _build(root):
    layers.copy_checkout(root / layers.CLONE)
    (root / "etc/cloud/cloud-init.disabled").touch()
    # The installer asks NetworkManager whether it runs, which it cannot in an unbooted image.
    (root / "usr/local/bin/nmcli").symlink_to("/usr/bin/true")
    layers.install(root, "--no-piper", "--hotspot")
    (root / "usr/local/bin/nmcli").unlink()
    wifi_radios.add(root)


def wifi(box):
    switched_on(box)
    phone, figures = Phone(box), []
    for step in STEPS:
        began = time.monotonic()
        figures += filter(None, [step(box, phone)])
        print(f"  {step.__name__}: {time.monotonic() - began:.0f} s", flush=True)
    return "; ".join(figures)


def new_router(box, phone):
    """The box knows no network. After a wrong password the hotspot is back."""
    _follow_to_hotspot(box, phone)
    assert all("<b>10.42.0.1</b>" in page for page in phone.probe())
    switch_router_on(box, 1, HOME)
    time.sleep(30)  # after which the page scans again
    is_listed = HOME.ssid.hex() in phone.open("/wifi")
    assert "Check the password" in _join(box, phone, name=HOME.ssid, password=WRONG)
    _follow_to_hotspot(box, phone)
    assert "has joined Our Home" in _join(box, phone, name=HOME.ssid, password=HOME.password)
    return f"the open hotspot {'lists' if is_listed else 'does NOT list'} a new router"


def pulled_plug(box, phone):
    """The plug is pulled as soon as the page has said that the box is on the new network."""
    box.switch_on()
    follow(box, phone, HOME)
    assert len(box.shell(f"ls {PROFILES}").splitlines()) == 2
    assert phone.is_refused_under_another_name()


def both_kinds(box, phone):
    """The cure is asked for, through polkit, but this kernel is not one that it is known for."""
    switch_router_on(box, 2, BOTH)
    assert "Check the password" in _join(box, phone, **_listed(box, BOTH), password=WRONG)
    assert "Finished" in box.shell("journalctl --no-pager -u tablehand-wifi-cure")
    follow(box, phone, HOME)


def wrong_password(box, phone):
    switch_router_on(box, 2, ODD)
    listed = _listed(box, ODD)
    assert "Check the password" in _join(box, phone, **listed, password=WRONG)
    follow(box, phone, HOME)
    assert "has joined" in _join(box, phone, **listed, password=ODD.password)
    follow(box, phone, ODD)
    assert "has joined" in _join(box, phone, uuid=_saved(box, "Our Home"))
    follow(box, phone, HOME)
    switch_router_off(box, 2)


def other_kinds(box, phone):
    assert "It was not found" in _join(box, phone, name=HIDDEN.ssid)
    follow(box, phone, HOME)
    switch_router_on(box, 2, HIDDEN)
    assert "has joined --ask" in _join(box, phone, name=HIDDEN.ssid)
    follow(box, phone, HIDDEN)
    switch_router_on(box, 2, WPA3)
    follow(box, phone, HOME)
    assert "has joined Büro" in _join(box, phone, **_listed(box, WPA3), password=WPA3.password)
    follow(box, phone, WPA3)
    assert "has forgotten" in _change(box, phone, "/wifi/forget", uuid=_saved(box, "Büro"))
    follow(box, phone, HOME)
    switch_router_off(box, 2)


def home_comes_and_goes(box, phone):
    """Twice, since the hotspot must also open after the box has left it."""
    rejoin = "systemctl start tablehand-rejoin-wifi.service"  # what the timer does
    for _ in range(2):
        switch_router_off(box, 1)
        _follow_to_hotspot(box, phone)
        switch_router_on(box, 1, HOME)
        box.shell(rejoin)
        assert network_in_use(box) == b"Tablehand", "a phone was on the hotspot"
        phone.leave()
        wait_for(lambda: not box.shell("iw dev wlan0 station dump"), "the phone to leave", pause=2)
        box.shell(rejoin, seconds=400)
        follow(box, phone, HOME)


def forget_home(box, phone):
    assert "has forgotten" in _change(box, phone, "/wifi/forget", uuid=_saved(box, "Our Home"))
    _follow_to_hotspot(box, phone)
    assert HOME.password not in box.shell(f"cat {PROFILES}/*")


def no_password_is_left(box, _):
    kept = box.shell(
        "journalctl --no-pager -o verbose --all | grep -a -i 'networkmanager\\|nmcli\\|tablehand'; "
        "find /var/lib/tablehand -type f -size -9999k -exec busybox strings {} + | grep -a '[-#]'"
    )
    assert "connection-activate" in kept
    for password in (WRONG, HOME.password, ODD.password.strip(), WPA3.password):
        assert password not in kept, password
    assert "tablehand-trial" not in box.shell("nmcli -g NAME connection show")
    assert box.shell("systemctl show --value -p NRestarts tablehand") == "0"


STEPS = (
    *(new_router, pulled_plug, wrong_password, home_comes_and_goes),
    *(both_kinds, other_kinds, forget_home, no_password_is_left),
)


def _join(box, phone, **form):
    return _change(box, phone, "/wifi/join", **form)


def _change(box, phone, path, **form):
    """Sends the form, and returns what the page says once the change is over."""
    phone.send(path, form)
    return _outcome(box)


def _outcome(box):
    pattern = re.compile(r'role="(?:alert|status)">(.*?)</p>', re.S)
    said = wait_for(lambda: pattern.search(box.page.request("/wifi/change")), "the end", 400, 4)
    return html.unescape(re.sub("<.*?>", "", said[1]))


def _networks(box):
    return box.page.request("/wifi", timeout=300)  # it scans, which is slow on a busy host


def _listed(box, network):
    """The fields of the form that the network's row in the list leads to."""
    link = rf"ssid={network.ssid.hex()}&amp;security=([\w-]+)"
    found = wait_for(lambda: re.search(link, _networks(box)), "the list", 300, pause=10)
    return {"ssid": network.ssid.hex(), "security": found[1]}


def _saved(box, name):
    return re.search(rf'value="([\w-]+)"[^>]*Forget: {name}"', _networks(box))[1]


def _follow_to_hotspot(box, phone):
    wait_for(lambda: "wlan0" in box.shell("ls /sys/class/net"), "the radio", 300, pause=3)
    password = box.shell(f"sed -n 's/^psk=//p' {PROFILES}/tablehand-hotspot.nmconnection")
    follow(box, phone, Network(b"Tablehand", password))

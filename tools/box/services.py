"""The third layer: cloud-init and NetworkManager, as Raspberry Pi OS Trixie has them."""

import lzma
import re
import tempfile
from pathlib import Path

from tools.box import host

# hostapd plays the home network. The last three are the installer's, which has no network here.
PACKAGES = (
    "cloud-init netplan.io network-manager wpasupplicant wireless-regdb nftables hostapd "
    "git iw libttspico-utils"
)
MODULES = (
    *("vfat", "nls_cp437", "nls_ascii", "nls_utf8"),  # the boot drive
    *("mac80211_hwsim", "ccm", "ctr", "cmac", "gcm", "ghash-generic", "aes_generic"),
    *("nft_masq", "nft_chain_nat", "nft_ct", "nft_reject_ipv4", "nft_reject_inet", "veth"),
)
# The one data source is the boot drive, so cloud-init never looks for a cloud's metadata server.
CLOUD_INIT = """datasource_list: [NoCloud]
datasource:
  NoCloud:
    seedfrom: file:///boot/firmware/
"""


def build(root):
    host.write(root / "etc/cloud/cloud.cfg.d/99_raspberry-pi.cfg", CLOUD_INIT)
    sources = root / "etc/apt/sources.list"
    sources.write_text(re.sub(r"(?m) main$", " main non-free", sources.read_text()))
    host.run("apt-get", *apt_options(root), "update")
    host.apt_install(root, *PACKAGES.split())
    host.run_inside(root, "apt-get", "clean")
    host.run("systemctl", f"--root={root}", "disable", "hostapd.service")
    with tempfile.TemporaryDirectory() as scratch:
        add_modules(root, Path(scratch))


def apt_options(root):
    """The options with which the host's apt works on an image's lists of packages."""
    options = ["-o", f"Dir={root}", "-o", f"Dir::State::status={root}/var/lib/dpkg/status"]
    return [*options, "-o", "APT::Architecture=arm64", "-o", "APT::Architectures=arm64"]


def add_modules(root, scratch):
    [modules] = (root / "usr/lib/modules").iterdir()
    version, kernel = modules.name, scratch / "kernel"
    host.run("apt-get", *apt_options(root), "download", f"linux-image-{version}", cwd=scratch)
    host.run("dpkg-deb", "--extract", next(scratch.glob("linux-image-*.deb")), kernel)
    if not (kernel / "lib").exists():
        (kernel / "lib").symlink_to("usr/lib")
    host.run("depmod", "--basedir", kernel, version)
    listed = host.run("modprobe", "-d", kernel, "-S", version, "--show-depends", "-a", *MODULES)
    for path in map(Path, re.findall(r"(?m)^insmod (\S+)", listed)):
        (modules / "kernel" / path.stem).write_bytes(lzma.decompress(path.read_bytes()))
    host.run("depmod", "--basedir", root, version)

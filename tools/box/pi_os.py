"""The second layer: what Raspberry Pi OS adds to Debian, and a kernel that boots under QEMU."""

import lzma
import re
import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

from tools.box import host

# Debian lacks these two. They are made from the same libraries' wheels.
STAND_INS = {"python3-lgpio": "adafruit-lgpio==0.2.2.0", "python3-rpi-lgpio": "rpi-lgpio==0.6"}
CARD_MODULES = ("bcm2835", "sdhci-iproc", "crc32c_generic", "ext4")
MODULES = ("phy-generic", "dwc2", "cdc_ether", "ftdi_sio", "snd-aloop", "snd-usb-audio")
INIT = """#!/busybox sh
/busybox mount -t devtmpfs dev /dev
for module in /modules/*; do /busybox insmod $module; done
until [ -e /dev/mmcblk0 ]; do /busybox sleep 0.1; done
/busybox mount -t ext4 -o noatime /dev/mmcblk0 /card
exec /busybox switch_root /card /sbin/init
"""


def build(root):
    with tempfile.TemporaryDirectory() as scratch:
        add_pin_libraries(root, Path(scratch))
        add_kernel(root, Path(scratch))
    for group in ("gpio", "spi"):
        host.run_inside(root, "groupadd", "--system", group)
    host.run_inside(root, "useradd", "--create-home", "parent")
    host.write(root / "etc/sudoers.d/parent", "parent ALL=(ALL) NOPASSWD: ALL\n")
    rule = 'SUBSYSTEM=="gpio", KERNEL=="gpiochip*", GROUP="gpio", MODE="0660"\n'
    host.write(root / "etc/udev/rules.d/99-com.rules", rule)
    host.write(root / "boot/firmware/config.txt", "#dtparam=spi=on\ndtparam=audio=on\n")
    host.write(root / "etc/hostname", "tablehand\n")
    host.write(root / "etc/hosts", "127.0.0.1 localhost\n127.0.1.1 tablehand\n")


def add_pin_libraries(root, scratch):
    packages = "usr/lib/python3/dist-packages"
    for name, wheel in STAND_INS.items():
        download = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
        download += ["--platform=manylinux2014_aarch64", "--python-version=3.13"]
        host.run(*download, "--dest", scratch / "wheels" / name, wheel)
        with zipfile.ZipFile(next((scratch / "wheels" / name).iterdir())) as archive:
            archive.extractall(scratch / name / packages)
        host.write(
            scratch / name / "DEBIAN/control",
            f"Package: {name}\nVersion: {wheel.partition('==')[2]}\nArchitecture: arm64\n"
            "Maintainer: Tablehand\nDescription: stands in for Raspberry Pi's package\n",
        )
        host.run("dpkg-deb", "-Znone", "--build", scratch / name, root / f"run/{name}.deb")
    host.run_inside(root, "dpkg", "--install", *(f"/run/{name}.deb" for name in STAND_INS))
    host.run_inside(root, "python3", "-m", "compileall", "-q", f"/{packages}")


def add_kernel(root, scratch):
    apt = ["-o", f"Dir={root}", "-o", f"Dir::State::status={root}/var/lib/dpkg/status"]
    apt += ["-o", "APT::Architecture=arm64", "-o", "APT::Architectures=arm64"]
    depends = host.run("apt-cache", *apt, "depends", "linux-image-arm64")
    version = re.search(r"Depends: linux-image-(\S+)", depends)[1]
    host.run("apt-get", *apt, "download", f"linux-image-{version}", cwd=scratch)
    kernel = scratch / "kernel"
    host.run("dpkg-deb", "--extract", next(scratch.glob("linux-image-*.deb")), kernel)
    if not (kernel / "lib").exists():
        (kernel / "lib").symlink_to("usr/lib")
    host.run("depmod", "--basedir", kernel, version)

    def copy_modules(names, folder):
        """Unpacks them, and returns them in the order in which they load."""
        listed = host.run("modprobe", "-d", kernel, "-S", version, "--show-depends", "-a", *names)
        folder.mkdir(parents=True)
        paths = dict.fromkeys(map(Path, re.findall(r"(?m)^insmod (\S+)", listed)))
        for path in paths:
            (folder / path.stem).write_bytes(lzma.decompress(path.read_bytes()))
        return [folder / path.stem for path in paths]

    modules = root / "usr/lib/modules" / version
    copy_modules(MODULES, modules / "kernel")
    for listing in (kernel / "lib/modules" / version).glob("modules.[bo]*"):
        shutil.copy(listing, modules)
    host.run("depmod", "--basedir", root, version)

    initramfs = scratch / "initramfs"
    for number, module in enumerate(copy_modules(CARD_MODULES, initramfs / "modules")):
        module.rename(module.with_name(f"{number:02}-{module.name}"))
    for folder in ("dev", "card"):
        (initramfs / folder).mkdir()
    shutil.copy(root / "usr/bin/busybox", initramfs)
    host.write(initramfs / "init", INIT)
    (initramfs / "init").chmod(0o755)
    pack = 'find . | cpio --quiet --create --format=newc >"$0"'
    host.run("sh", "-c", pack, root / "boot/initramfs", cwd=initramfs)

    shutil.copy(kernel / f"boot/vmlinuz-{version}", root / "boot/kernel")
    tree = shutil.copy(next(kernel.rglob("bcm2837-rpi-zero-2-w.dtb")), root / "boot/tree.dtb")
    host.run("fdtput", "--remove", tree, "/soc/serial@7e201000/bluetooth")
    host.run("fdtput", "--type=s", tree, "/soc/usb@7e980000", "dr_mode", "host")
    # The Pi's firmware adds this, and gpiozero reads it.
    host.run("fdtput", "--auto-path", "--type=x", tree, "/system", "linux,revision", "902120")

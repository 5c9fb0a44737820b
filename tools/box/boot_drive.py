"""Gives a card the FAT boot drive of Pi OS, and reads and writes it as a computer would."""

import tempfile
from pathlib import Path

from tools.box import host, pi_os

START, END = 1 << 20, 129 << 20  # bytes from the start of the card
GENERATORS = ("systemd-fstab-generator", "cloud-init-generator", "netplan")
FSTAB = "/dev/mmcblk0p1 /boot/firmware vfat defaults 0 0\n"
# What Pi OS puts there. Its user-data and network-config hold only comments.
FROM_PI_OS = {
    "cmdline.txt": (
        "console=serial0,115200 console=tty1 root=PARTUUID=041bba91-02 rootfstype=ext4 "
        "fsck.repair=yes rootwait\n"
    ),
    "meta-data": "dsmode: local\ninstance_id: rpios-image\n",
    "user-data": "#cloud-config\n\n#hostname: raspberrypi\n",
    "network-config": "#network:\n#  version: 2\n",
}


def add(root):
    host.write(root / "etc/fstab", FSTAB)
    host.write(
        root / "etc/systemd/system/systemd-udev-trigger.service.d/drive.conf",
        "[Service]\nExecStart=udevadm trigger --action=add --sysname-match=mmcblk0p1\n",
    )
    for name, text in FROM_PI_OS.items():
        host.write(root / "boot/firmware" / name, text)
    # The system is now on the second partition. The later of two files of one name counts.
    with tempfile.TemporaryDirectory() as scratch:
        host.write(Path(scratch, "init"), pi_os.INIT.replace("mmcblk0", "mmcblk0p2"))
        Path(scratch, "init").chmod(0o755)
        pack = 'echo init | cpio --quiet --create --format=newc >>"$0"'
        host.run("sh", "-c", pack, root / "boot/initramfs", cwd=scratch)


def is_in(root):
    return (root / "etc/fstab").exists() and (root / "etc/fstab").read_text() == FSTAB


def move_to_partition(root, card):
    table = f"{START // 512},{(END - START) // 512},c\n{END // 512},,83\n"
    host.run("sfdisk", "--quiet", card, input=table)
    options = ("-F32", "-s1", "-nbootfs", f"--offset={START // 512}")
    host.run("mkfs.vfat", *options, card, (END - START) >> 10)
    for path in (root / "boot/firmware").iterdir():
        put(card, path.name, path.read_bytes())
        path.unlink()


def put(card, name, content):
    with tempfile.NamedTemporaryFile() as file:
        Path(file.name).write_bytes(content)
        host.run("mcopy", "-o", "-i", f"{card}@@{START}", file.name, f"::{name}")


def read(card, name):
    return host.run("mtype", "-i", f"{card}@@{START}", f"::{name}")


def added_to_kernel_line(card):
    """The words that Imager or the box has added. The others would not suit the emulation."""
    stock = FROM_PI_OS["cmdline.txt"].split()
    return [word for word in read(card, "cmdline.txt").split() if word not in stock]

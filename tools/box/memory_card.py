"""Makes a memory card image from a layer, adding a root shell and a network for the checks."""

import shutil

from tools.box import boot_drive, host, voice_hub

SIZE = 2 << 30  # QEMU takes only a power of two
# Each of these costs seconds under emulation, and has nothing to do with the table.
MASKED = """
    apt-daily.timer apt-daily-upgrade.timer dpkg-db-backup.timer e2scrub_all.timer fstrim.timer
    e2scrub_reap.service getty.target getty-static.service ldconfig.service dev-hugepages.mount
    dev-mqueue.mount sys-kernel-tracing.mount sys-kernel-config.mount sys-fs-fuse-connections.mount
    modprobe@configfs.service modprobe@drm.service modprobe@efi_pstore.service modprobe@fuse.service
    proc-sys-fs-binfmt_misc.automount systemd-binfmt.service systemd-pstore.service
    systemd-firstboot.service systemd-hwdb-update.service systemd-journal-catalog-update.service
    systemd-journal-flush.service systemd-random-seed.service systemd-sysusers.service
    systemd-tmpfiles-clean.timer systemd-update-done.service systemd-udev-load-credentials.service
    kmod-static-nodes.service systemd-tmpfiles-setup-dev-early.service systemd-remount-fs.service
    systemd-tmpfiles-setup-dev.service systemd-machine-id-commit.service
"""
FILES = {
    "etc/machine-id": "0123456789abcdef0123456789abcdef\n",
    "etc/modules-load.d/box.conf": "snd-aloop\nphy-generic\ndwc2\n",
    # Card 0 takes any sound and leads nowhere, like a Pi's empty headphone socket.
    "etc/modprobe.d/box.conf": "options snd-aloop index=0 id=Headphones\n",
    "etc/systemd/system.conf.d/box.conf": (
        f"[Manager]\nDefaultEnvironment=HF_ENDPOINT={voice_hub.ADDRESS}\n"
    ),
    "etc/systemd/journald.conf.d/box.conf": "[Journal]\nStorage=volatile\nReadKMsg=no\n",
    "etc/systemd/system/systemd-udev-trigger.service.d/box.conf": (
        "[Service]\nExecStart=\nExecStart=udevadm trigger --action=add "
        "--subsystem-match=gpio --subsystem-match=sound --subsystem-match=usb\n"
    ),
    "etc/udev/rules.d/90-box.rules": (
        'ACTION=="add", SUBSYSTEM=="net", KERNEL!="lo", '
        'RUN+="/usr/bin/busybox ifconfig $name 10.0.2.15 netmask 255.255.255.0 up"\n'
    ),
    "etc/systemd/system/box-shell.service": (
        "[Unit]\nDefaultDependencies=no\n[Service]\nExecStart=/bin/sh\nEnvironment=PS1= PS2=\n"
        "StandardInput=tty\nTTYPath=/dev/ttyAMA0\nRestart=always\n"
    ),
}


def make(layer, folder):
    root, card = folder / "root", folder / "card.img"
    host.copy_tree(layer, root)
    has_boot_drive = boot_drive.is_in(root)
    for name, text in FILES.items():
        host.write(root / name, text)
    (root / "etc/systemd/system-generators").mkdir(exist_ok=True)
    for generator in (root / "usr/lib/systemd/system-generators").iterdir():
        if not (has_boot_drive and generator.name in boot_drive.GENERATORS):
            (root / "etc/systemd/system-generators" / generator.name).symlink_to("/dev/null")
    for unit in MASKED.split():
        (root / "etc/systemd/system" / unit).symlink_to("/dev/null")
    shell = root / "etc/systemd/system/multi-user.target.wants/box-shell.service"
    shell.symlink_to("../box-shell.service")
    with card.open("wb") as file:
        file.truncate(SIZE)
    options, size = "lazy_itable_init=0", SIZE
    if has_boot_drive:
        boot_drive.move_to_partition(root, card)
        options, size = f"{options},nodiscard,offset={boot_drive.END}", SIZE - boot_drive.END
    host.run("mke2fs", "-qF", "-t", "ext4", "-E", options, "-d", root, card, f"{size >> 10}k")
    shutil.rmtree(root)
    return card

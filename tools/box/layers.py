"""Builds the system's files in cached layers, as Docker does.

Each layer starts as a copy of the one below, and is rebuilt only when its sources change.
"""

import hashlib
import shutil
import subprocess
import time
from functools import partial
from pathlib import Path

from tests.ports import free_port
from tools.box import boot_drive, debian, host, local_copies, pi_os, services, voice_hub
from tools.box.cards import DECK_FILE, HORSES_GAME, UNFINISHED_GAME
from tools.box.page import Page, wait_for

RELEASES = {1: "2ac4d9c", 2: "0d712f4"}  # by the format in which each stores its data
SOURCES = ("device", "web", "systemd", "hardware", "pyproject.toml", "README.md", "LICENSE")
CLONE = "home/parent/tablehand"
ORIGIN = "srv/origin"
PLUG_IN = "examples/higher-or-lower"


def layer(name, below, sources, build):
    digest = hashlib.sha256(below.name.encode() if below else b"")
    for source in sources:
        digest.update(source.read_bytes() if isinstance(source, Path) else source.encode())
    root = host.CACHE / f"{name}-{digest.hexdigest()[:12]}"
    with host.locked(name):
        if not root.exists():
            print(f"  building the layer {name}", flush=True)
            began = time.monotonic()
            host.allow_arm64_programs()
            for outdated in host.CACHE.glob(f"{name}-*"):
                shutil.rmtree(outdated)
            unfinished = host.CACHE / f"{name}-unfinished"
            if below:
                host.copy_tree(below, unfinished)
            build(unfinished)
            unfinished.rename(root)
            print(f"  built {name} in {time.monotonic() - began:.0f} s", flush=True)
    return root


def system():
    base = layer("debian", None, [debian.SUITE, debian.PACKAGES], debian.build)
    return layer("pi_os", base, [Path(pi_os.__file__)], pi_os.build)


def with_services():
    """The system with cloud-init and NetworkManager."""
    sources = [services.PACKAGES, *services.MODULES, services.CLOUD_INIT]
    return layer("services", system(), sources, services.build)


def unused_card():
    """A card as Imager leaves it, with local copies of what an install would download."""
    sources = [Path(boot_drive.__file__), Path(local_copies.__file__), *local_copies.wanted()]

    def build(root):
        boot_drive.add(root)
        local_copies.add(root)

    return layer("unused_card", with_services(), sources, build)


def release(stored_format):
    """A release, put in by its own installer, with a deck, a finished game and one under way."""
    commit = RELEASES[stored_format]
    build = partial(_install_release, commit)
    return layer(f"release{stored_format}", system(), [commit, DECK_FILE, UNFINISHED_GAME], build)


def with_plug_in():
    """The newest release with its data and a plug-in, on a card with a boot drive."""

    def build(root):
        (root / "etc/cloud/cloud-init.disabled").touch()  # its first start is long past
        _install_release(RELEASES[2], root, "--no-piper")
        host.run_inside(root, "/opt/tablehand/bin/pip", "install", f"/{CLONE}/{PLUG_IN}")
        shutil.rmtree(root / CLONE)  # and with it the plug-in's source

    return layer("with_plug_in", unused_card(), [RELEASES[2], DECK_FILE, CLONE], build)


def outdated():
    """That release, as if cloned from an address at which the checkout has since appeared."""

    def build(root):
        _publish_checkout(root)
        host.write(root / "etc/tablehand/update-source", f"file:///{ORIGIN}\nmain\n")

    return layer("outdated", with_plug_in(), checkout_files(), build)


def cloned():
    """That release, upgraded from a clone of the checkout."""

    def build(root):
        _publish_checkout(root)
        host.run_inside(root, "git", "clone", f"file:///{ORIGIN}", f"/{CLONE}")
        install(root, "--no-piper")

    return layer("cloned", with_plug_in(), checkout_files(), build)


def fresh():
    def build(root):
        _install_without_cloud_init(root, "--no-piper")
        host.apt_install(root, "vsmartcard-vpcd")

    return layer("fresh", system(), checkout_files(), build)


def upgraded(stored_format):
    """Over the newest release the installer has its defaults, but cannot fetch the voices."""

    def build(root):
        if stored_format == max(RELEASES):
            _install_without_cloud_init(root)
            shutil.rmtree(root / "var/lib/tablehand/voice")  # any that the release had fetched
            voice_hub.add(root)
        else:
            _install_without_cloud_init(root, "--no-piper")

    return layer(f"upgraded{stored_format}", release(stored_format), checkout_files(), build)


def checkout():
    """The names of the files that an install needs, as they are in the working tree."""
    listed = host.run(
        "git", "ls-files", "-z", "-co", "--exclude-standard", *SOURCES, cwd=host.REPOSITORY
    )
    return [name for name in sorted(listed.split("\0")) if (host.REPOSITORY / name).is_file()]


def checkout_files():
    return [host.REPOSITORY / name for name in checkout()]


def copy_checkout(folder):
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    host.run("cp", "--parents", *checkout(), folder, cwd=host.REPOSITORY)


def install(root, *options):
    command = ("env", f"HF_ENDPOINT={voice_hub.ADDRESS}", f"/{CLONE}/systemd/install.sh")
    said = host.run_inside(root, *command, *options, timeout=3600)
    host.write(root / "var/log/install.log", said)


def _publish_checkout(root):
    copy_checkout(root / ORIGIN)
    git = ("git", "-C", root / ORIGIN, "-c", "user.name=Tablehand", "-c", "user.email=a@b.example")
    host.run(*git, "init", "--initial-branch=main")
    host.run(*git, "add", ".")
    host.run(*git, "commit", "--message=The checkout")


def _install_without_cloud_init(root, *options):
    """As if cloud-init had since been removed: the table must start without its libraries."""
    copy_checkout(root / CLONE)
    install(root, *options)
    host.run_inside(root, "dpkg", "--purge", *debian.OF_CLOUD_INIT.split())


def _install_release(commit, root, *options):
    (root / CLONE).mkdir()
    host.run("git", "archive", "--output", root / "run/release.tar", commit, cwd=host.REPOSITORY)
    host.run("tar", "--extract", "--file", root / "run/release.tar", "--directory", root / CLONE)
    install(root, *options)
    host.write(root / "etc/tablehand/settings.toml", "[table]\nstory = false\n")
    host.run_inside(
        root, "install", "-d", "-m700", "-otablehand", "-gtablehand", "/var/lib/tablehand"
    )
    as_service = ("setpriv", "--reuid=tablehand", "--regid=tablehand", "--init-groups", "tablehand")
    page = Page(free_port())
    flags = ["--host=127.0.0.1", f"--port={page.port}", "--reader=none", "--voice=off"]
    line, variables = host.inside(root, *as_service, "run", *flags)
    with subprocess.Popen(line, env=variables, stdout=subprocess.DEVNULL) as table:
        try:
            wait_for(page.is_ready, "the release to start", 300)
            page.token = host.run_inside(root, *as_service, "token").strip()
            page.request("/api/deck", DECK_FILE)
            for card in f"{HORSES_GAME} {UNFINISHED_GAME}".split():
                page.tap(card)
            host.write(root / "var/log/release-state.json", page.request("/api/state"))
            host.write(root / "var/log/release-token", page.token)
        finally:
            table.terminate()

"""Runs commands on the host (the machine that runs QEMU), and inside an unbooted image."""

import fcntl
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "tablehand-box"
BINFMT = Path("/proc/sys/fs/binfmt_misc")
# QEMU's default processor checks signed pointers in software, which is several times slower.
EMULATION = {"QEMU_CPU": "cortex-a53"}


def run(*command, timeout=1800, **options):
    """Runs a command to its end, and returns what it printed."""
    words = [str(word) for word in command]
    done = subprocess.run(
        words,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        timeout=timeout,
        **options,
    )
    if done.returncode:
        raise RuntimeError(
            f"{' '.join(words)} ended with {done.returncode}:\n{done.stdout[-4000:]}"
        )
    return done.stdout


def debian_mirror():
    listed = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    if not listed:
        raise RuntimeError("apt knows no Debian mirror here. Run apt-get update on a Debian host.")
    return listed[0]


def allow_arm64_programs():
    """Tells the kernel to run arm64 programs with QEMU, if systemd has not done so."""
    if not (BINFMT / "register").exists():
        run("mount", "-t", "binfmt_misc", "binfmt_misc", BINFMT)
    if not (BINFMT / "qemu-aarch64").exists():
        (BINFMT / "register").write_text(Path("/usr/lib/binfmt.d/qemu-aarch64.conf").read_text())


def download_settings():
    """The host's pip and proxy settings as environment variables, and its certificates."""
    listed = run(sys.executable, "-m", "pip", "config", "list").splitlines()
    pairs = (line.split("=", 1) for line in sorted(listed, reverse=True) if "=" in line)
    pip = {key.rpartition(".")[2]: value.strip("'") for key, value in pairs}
    variables = {key: value for key, value in os.environ.items() if key.lower().endswith("_proxy")}
    for key in ("index-url", "extra-index-url", "proxy", "trusted-host"):
        # The host's folders are out of the image's reach.
        if words := [word for word in pip.get(key, "").split() if not word.startswith("file:")]:
            variables["PIP_" + key.upper().replace("-", "_")] = " ".join(words)
    return variables, Path(pip.get("cert", "/etc/ssl/certs/ca-certificates.crt"))


def inside(root, *command):
    """The command line, and its environment, that runs an arm64 program in an image."""
    variables, certificates = download_settings()
    shutil.copy(certificates, root / "run/host.crt")
    (root / "run/host.crt").chmod(0o644)
    shutil.copy("/etc/resolv.conf", root / "etc/resolv.conf")
    variables |= EMULATION | dict.fromkeys(("PIP_CERT", "SSL_CERT_FILE"), "/run/host.crt")
    variables |= {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin", "HOME": "/root", "LANG": "C.UTF-8"}
    variables |= {"SYSTEMD_IN_CHROOT": "1"}  # so that systemctl and udevadm expect no daemon
    # In a mount namespace of its own, so that no mount outlives the command.
    script = 'mount -t proc proc "$0/proc" && exec chroot "$0" "$@"'
    return ["unshare", "--mount", "sh", "-c", script, root, *command], variables


def run_inside(root, *command, **options):
    line, variables = inside(root, *command)
    return run(*line, env=variables, **options)


def apt_install(root, *packages):
    command = ["apt-get", "install", "--yes", "--no-install-recommends", *packages]
    run_inside(root, "env", "DEBIAN_FRONTEND=noninteractive", *command, timeout=3600)


@contextmanager
def locked(name):
    """Waits for any other run that uses this part of the cache, so that two can go side by side."""
    with (CACHE / f"{name}.lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


def copy_tree(source, target):
    run("cp", "--archive", "--reflink=auto", "--no-target-directory", source, target)

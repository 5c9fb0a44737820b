"""The fixtures that all tests share, and the caches that keep them quick."""

import compileall
import os
import sys
from contextlib import closing

import pytest
from flask import Flask
from hypothesis import HealthCheck, settings
from jinja2 import FileSystemBytecodeCache

from tablehand.outputs.audio import sound_cards
from tests.browser import chromium
from tests.fakes.pcscd import Pcscd
from tests.fakes.serial_line import SerialLine
from tests.installed import REPOSITORY
from tests.running import Table
from tests.serving import Site

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")

# `python -m tablehand`, but with compiled templates from the cache in the given folder.
MAIN_WITH_TEMPLATE_CACHE = """
import flask, jinja2, runpy
flask.Flask.jinja_options["bytecode_cache"] = jinja2.FileSystemBytecodeCache({folder!r})
runpy.run_module("tablehand", run_name="__main__", alter_sys=True)
"""


def pytest_sessionstart():
    """Compiles the source once, or else with PYTHONDONTWRITEBYTECODE set each process would."""
    for folder in ("device", "web"):
        compileall.compile_dir(REPOSITORY / folder, quiet=1)


@pytest.fixture(scope="session", autouse=True)
def no_real_smart_card_readers(tmp_path_factory):
    """For the whole run, since libpcsclite reads the variable only once."""
    os.environ["PCSCLITE_CSOCK_NAME"] = str(tmp_path_factory.mktemp("run") / "pcscd/pcscd.comm")


@pytest.fixture
def pcscd():
    yield (daemon := Pcscd())
    daemon.stop()


def pytest_collection_modifyitems(items):
    for item in items:
        if {"browser", "table"}.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if reporter and (reporter.stats.get("skipped") or reporter.stats.get("xfailed")):
        reporter.write_line("A skipped test fails the run.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


@pytest.fixture(autouse=True, scope="session")
def no_real_sound_cards(tmp_path_factory):
    sound_cards.ASOUND = tmp_path_factory.mktemp("asound")


@pytest.fixture(autouse=True, scope="session")
def template_cache(tmp_path_factory):
    """A folder of compiled templates. Compiling them is most of the work of showing a first page.

    Jinja compares each template's source with the cached one, so a changed one is compiled again.
    """
    folder = str(tmp_path_factory.mktemp("templates"))
    Flask.jinja_options["bytecode_cache"] = FileSystemBytecodeCache(folder)
    return folder


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def table(data, template_cache):
    command = (sys.executable, "-c", MAIN_WITH_TEMPLATE_CACHE.format(folder=template_cache))
    with Table(data, command=command) as running:
        yield running


@pytest.fixture
def site(data):
    with Site(data) as running:
        yield running


@pytest.fixture
def line(tmp_path):
    with closing(SerialLine(tmp_path / "reader")) as plugged_in:
        yield plugged_in


@pytest.fixture(scope="session")
def shared_browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def browser(shared_browser):
    """Closes the test's pages afterwards, because an open page keeps trying to reach its table."""
    yield shared_browser
    for context in shared_browser.contexts:
        context.close()

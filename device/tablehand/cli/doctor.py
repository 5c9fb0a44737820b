"""`tablehand doctor`: prints the findings as text, as JSON, or for the page."""

import json
import pickle
import sys
from argparse import Namespace
from importlib.metadata import version

from tablehand.cli.places import data_folder, settings_for
from tablehand.doctor import examine
from tablehand.doctor.data import chosen_speaker
from tablehand.doctor.findings import Finding, broken, ok, passed_on
from tablehand.model.errors import TablehandError
from tablehand.model.wording import worded
from tablehand.settings import Settings
from tablehand.storage.folder import hand_back


def doctor(args: Namespace) -> int:
    folder = data_folder(args)
    findings: list[Finding] = []
    for_a_person = not (args.json or args.for_page)

    def record(finding: Finding) -> None:
        findings.append(finding)
        if for_a_person:
            status = finding.status.upper() if finding.status == "broken" else finding.status
            print(f"{status:<7} {finding.part}: {finding.detail}", flush=True)

    if not args.json:  # the JSON report has a field for it
        record(ok(worded("version"), passed_on(f"tablehand {version('tablehand')}")))
    try:
        layers, _ = settings_for(args, folder)
        speaker = chosen_speaker(folder)
        settings = layers.with_page({"voice.device": speaker} if speaker else {}).now
    except TablehandError as error:
        record(broken(worded("settings"), passed_on(error)))
        settings = Settings()
    at_terminal = sys.stdin.isatty() and sys.stdout.isatty() and for_a_person
    try:
        for finding in examine(folder, settings, _instruct if at_terminal else None):
            record(finding)
    finally:
        hand_back(folder)

    faults = sum(finding.status == "broken" for finding in findings)
    if args.for_page:
        # Unlike JSON, a pickle keeps each text's template and fields, which the page translates.
        sys.stdout.buffer.write(pickle.dumps(findings))
    elif args.json:
        checks = [finding._asdict() for finding in findings]
        report = {"ok": not faults, "version": version("tablehand"), "checks": checks}
        print(json.dumps(report, indent=2))
    else:
        print(f"\nTo fix: {faults}." if faults else "\nNothing is broken.")
    return 1 if faults else 0


def _instruct(instruction: str) -> None:
    print(f"    →   {instruction}", flush=True)

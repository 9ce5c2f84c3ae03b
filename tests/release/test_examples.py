"""Runs every transcript in the README, docs/ and the manuals.

A transcript is a ```console block or a literal display. `$ ` starts a command, `> ` continues it,
and the other lines are what it prints, on standard output or standard error. The commands of one
transcript share a shell, and the transcripts of one page share a folder."""
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

import dotbc
import tree

COMMAND = re.compile(r"^\$ .*\n(?:>(?: .*)?\n)*", re.M)
OPTIONAL_TOOLS = ["parallel"]
SHOW = 'show() { set -- "$?" "$1"; printf %s "$2"; return "$1"; }\n'


def transcripts(path):
    text = tree.read(path)
    if path.suffix == ".md":
        return tree.fenced_blocks(text, "console")
    return [display for display in tree.literal_displays(text) if display.startswith("$ ")]


def replay(transcript, folder):
    """Shows each command and runs it, so a true transcript prints itself."""
    script = SHOW + "".join(
        f"show {shlex.quote(command)}\n" + re.sub(r"^[$>] ?", "", command, flags=re.M)
        for command in COMMAND.findall(transcript))
    path = f"{Path(dotbc.DOTBC).parent}{os.pathsep}{os.environ['PATH']}"
    return dotbc.run("", "-c", script, command="sh", cwd=folder, stderr=subprocess.STDOUT,
                     env={"PATH": path, "HOME": folder, "LC_ALL": "C"}).stdout


def replay_test(transcript, folder):
    def test(self):
        tree.need(*(tool for tool in OPTIONAL_TOOLS if f"{tool} " in transcript))
        self.assertEqual(replay(transcript, folder.name), transcript)
    return test


class Transcripts(unittest.TestCase):
    """Gets a test for each transcript. Their names sort in the order of the page."""
    maxDiff = None


PAGES = [path.relative_to(tree.SOURCE) for pattern in ("README.md", "docs/*.md", "man/*.[13]")
         for path in sorted(tree.SOURCE.glob(pattern))]

for page in PAGES:
    page_folder = tempfile.TemporaryDirectory()
    for number, block in enumerate(transcripts(page), 1):
        name = re.sub(r"\W", "_", f"test_{page}_{number:02}")
        setattr(Transcripts, name, replay_test(block, page_folder))


class Pages(unittest.TestCase):
    def test_no_transcript_escapes_its_test(self):
        for page in PAGES:
            found = sum(len(COMMAND.findall(block)) for block in transcripts(page))
            self.assertEqual(found, len(re.findall(r"^\s*\$ ", tree.read(page), re.M)), page)

    def test_links_lead_to_files(self):
        for page in PAGES:
            for target in re.findall(r"\]\(([-\w./]+)(?:#[-\w]*)?\)", tree.read(page)):
                self.assertTrue((tree.SOURCE / page.parent / target).exists(), f"{page}: {target}")

    def test_readme_lists_every_page(self):
        for page in PAGES:
            if page.parent.name == "docs":
                self.assertIn(f"({page})", tree.read("README.md"))

    def test_built_in_shown_as_a_model_is_the_real_one(self):
        excerpts = tree.fenced_blocks(tree.read("docs/architecture.md"), "c")
        self.assertTrue(excerpts)
        for excerpt in excerpts:
            self.assertIn("".join(excerpt.split()),
                          "".join(tree.read("src/builtin/bits.c").split()))

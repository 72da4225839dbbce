"""The manual: the tutorial's commands print what it shows, and every link leads somewhere."""

import os
import re
import subprocess
from pathlib import Path

from harness import ROOT, TYPEIN, CommandTest, trimmed


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page, re.MULTILINE | re.DOTALL)


def anchors(path):
    headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class Manual(CommandTest):
    def test_the_tutorial_shows_what_its_commands_print(self):
        page = (ROOT / "docs/tutorial.md").read_text()
        self.write("guess.bas", *blocks(page, "basic"))
        steps = re.split(r"^\$ ", "".join(blocks(page, "console")), flags=re.MULTILINE)[1:]
        self.assertTrue(steps)
        environment = os.environ | {"PATH": f"{Path(TYPEIN).parent}:{os.environ['PATH']}"}
        for step in steps:
            command, _, shown = step.partition("\n")
            answers = "".join(re.findall(r"^Your guess\? (.*\n)", shown, re.MULTILINE))
            done = subprocess.run(
                command, shell=True, input=answers, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                cwd=self.folder, env=environment, timeout=120,
            )
            self.assertEqual(trimmed(done.stdout), trimmed(shown), command)

    def test_every_link_leads_to_a_file_and_a_heading(self):
        for page in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("programs/**/*.md")):
            for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text()):
                with self.subTest(page=str(page.relative_to(ROOT)), link=f"{name}#{anchor}"):
                    target = page.parent / name if name else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

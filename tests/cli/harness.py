"""What the tests of the command share. CTest runs `harness.py MODULE`, and names the binary in TYPEIN."""

import os
import subprocess
import sys
import tempfile
import unittest
import unittest.mock
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TYPEIN = str(Path(os.environ.get("TYPEIN", ROOT / "build/typein")).resolve())
SKIPPED_STATUS = 77  # As in tests/CMakeLists.txt.


def trimmed(text):
    """Lines without trailing blanks, and without trailing empty ones."""
    return "\n".join(line.rstrip(" ") for line in text.split("\n")).rstrip("\n")


class CommandTest(unittest.TestCase):
    """Each test runs in an empty folder of its own, and with a state folder of its own."""

    maxDiff = None

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.state = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.enterContext(unittest.mock.patch.dict(os.environ, XDG_STATE_HOME=str(self.state)))

    def write(self, name, content):
        path = self.folder / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def shared(self, relative):
        """A path in ../shared, which holds what is not ours to ship. Without it the test is skipped, or fails in CI."""
        path = ROOT.parent / "shared" / relative
        if not path.exists():
            if os.environ.get("CI") == "true":
                self.fail(f"CI needs ../shared/{relative}")
            self.skipTest(f"needs ../shared/{relative}")
        return path

    def typein(self, *arguments, keys="", status=0):
        """Runs the command and checks its exit status. `keys` is text, bytes or a file."""
        if isinstance(keys, Path):
            keys = keys.read_bytes()
        done = subprocess.run(
            [TYPEIN, *map(str, arguments)],
            input=keys if isinstance(keys, bytes) else keys.encode(),
            capture_output=True,
            cwd=self.folder,
            timeout=120,
        )
        done.stdout = done.stdout.decode("utf-8", "backslashreplace")
        done.stderr = done.stderr.decode("utf-8", "backslashreplace")
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def screen(self, *arguments, **options):
        """The last Sinclair screen, as text."""
        self.typein(*arguments, "--screenshot", "screen.txt", **options)
        return trimmed((self.folder / "screen.txt").read_text())

    def assert_recorded(self, text, recording):
        self.assertEqual(trimmed(text), trimmed(recording.read_bytes().decode()))


if __name__ == "__main__":
    result = unittest.main(module=None, exit=False).result
    for _, reason in result.skipped:
        print(f"skipped: {reason}")
    if not result.wasSuccessful() or not (result.testsRun or result.skipped):
        sys.exit(1)
    sys.exit(SKIPPED_STATUS if result.skipped else 0)

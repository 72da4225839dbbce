"""The source keeps to the layout that docs/architecture.md describes."""

import re
import unittest

from harness import ROOT

SOURCE = ROOT / "interpreter"
LAYERS = re.findall(r"^ *layer\((\w+)", (SOURCE / "CMakeLists.txt").read_text(), re.MULTILINE)
MAY_NAME_A_MACHINE = ("number", "machine", "formats", "dialect")
MACHINES = re.compile(r"spectrum|sinclair|zx-?81|mbasic|microsoft|commodore|\bcbm\b|c64|trs-?80|level ii|cp/?m\b", re.IGNORECASE)


def files_of(layer):
    return sorted((SOURCE / layer).rglob("*.[ch]pp"))


class Layers(unittest.TestCase):
    def test_each_folder_is_a_layer_and_the_manual_gives_them_in_order(self):
        self.assertCountEqual(LAYERS, [path.name for path in SOURCE.iterdir() if path.is_dir()])
        manual = (ROOT / "docs/architecture.md").read_text()
        self.assertEqual(re.findall(r"^\| `interpreter/(\w+)/`", manual, re.MULTILINE), LAYERS)

    def test_none_includes_a_later_one(self):
        # The compiler sees to this too, but for a path that climbs out of its folder.
        for index, layer in enumerate(LAYERS):
            for path in files_of(layer):
                used = set(re.findall(r'^#include "([^"/]+)/', path.read_text(), re.MULTILINE))
                self.assertLessEqual(used, {"z80", *LAYERS[: index + 1]}, path)
                self.assertTrue(layer == "web" or "web" not in used, path)

    def test_the_core_is_compiled_alike_for_both_front_ends(self):
        files = [path for layer in LAYERS[: LAYERS.index("web")] for path in files_of(layer)]
        self.assertEqual([path for path in files if "emscripten" in path.read_text().replace("Emscripten's", "").lower()], [])

    def test_the_others_name_no_dialect_and_no_machine(self):
        files = [path for layer in LAYERS if layer not in MAY_NAME_A_MACHINE for path in files_of(layer)]
        self.assertGreater(len(files), 100)
        named = [f"{path}: {line.strip()}" for path in files for line in path.read_text().splitlines() if MACHINES.search(line)]
        self.assertEqual(named, [])

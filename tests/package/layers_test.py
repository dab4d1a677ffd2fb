"""src follows the two tables of layers in docs/architecture.md, and the core keeps to itself."""

import re
import subprocess
import unittest

import harness

SRC = harness.SOURCE / "src"
CORE_HEADERS = re.compile(r"(assert|errno|float|inttypes|limits|math|std(arg|bool|def|int|io|lib)|string)\.h"
                          r"|stb/stb_ds\.h|uthash\.h|xxhash\.h")
OUTSIDE_CALLS = re.compile(r"(__)?(g_\w+|f(open|read|write|puts|putc|printf)|puts|printf|open|stat|getenv|exit|time"
                           r"|clock\w*|rand|setlocale|pthread_\w+)(_chk)?")


def read_table(heading):
    """For each layer, the names in its row's third cell."""
    text = (harness.SOURCE / "docs/architecture.md").read_text().split(f"## {heading}\n")[1].split("\n## ")[0]
    return {layer: set(re.findall(r"`(.*?)`", cell))
            for layer, cell in re.findall(r"^\| `(\w+)` \|[^|]*\|(.*)$", text, re.MULTILINE)}


CORE, AROUND = list(read_table("The core")), read_table("Around the core")


def sources(layer):
    return [path for path in (SRC / layer).rglob("*.[ch]") if "node_modules" not in path.parts]


def includes(path):
    """Ours, and those of other libraries. The installed headers are neither."""
    names = [(quote == '"' or (SRC / name).exists(), name)
             for quote, name in re.findall(r'^\s*#\s*include\s*(["<])(.*?)[">]', path.read_text(), re.MULTILINE)
             if not (SRC / "include" / name).exists()]
    return [name for is_ours, name in names if is_ours], [name for is_ours, name in names if not is_ours]


class Layers(unittest.TestCase):
    def test_each_folder_has_a_row(self):
        self.assertEqual({*CORE, *AROUND, "include"}, {path.name for path in SRC.iterdir() if path.is_dir()})

    def test_includes_follow_the_tables(self):
        allowed = {layer: set(CORE[:row + 1]) for row, layer in enumerate(CORE)} | {"include": set()}
        allowed |= {layer: named | {layer, "base"} for layer, named in AROUND.items()}
        self.assertEqual([f"{path.relative_to(SRC)} includes {name}"
                          for layer in allowed for path in sources(layer) for name in includes(path)[0]
                          if ".." in name or not {name, name.split("/")[0]} & allowed[layer]], [])

    def test_the_core_uses_only_c_and_header_only_libraries(self):
        self.assertEqual([f"{path.relative_to(SRC)} includes {name}" for layer in CORE for path in sources(layer)
                          for name in includes(path)[1] if not CORE_HEADERS.fullmatch(name)], [])

    def test_the_core_calls_on_no_file_clock_or_thread(self):
        for layer in CORE:
            called = subprocess.run(["nm", "--undefined-only", "--format=just-symbols",
                                     harness.BUILD / f"src/libpitwall_{layer}.a"],
                                    capture_output=True, text=True, check=True).stdout.split()
            self.assertEqual(list(filter(OUTSIDE_CALLS.fullmatch, called)), [], layer)

    def test_no_chip_includes_another(self):
        chips = [path.stem for path in SRC.glob("chips/*.h")]

        def chip_of(name):
            return min((chip for chip in chips if name.startswith(chip)), key=len)

        self.assertEqual([f"{path.name} includes {name}" for path in sources("chips") for name in includes(path)[0]
                          if name.startswith("chips/") and chip_of(name[len("chips/"):]) != chip_of(path.name)], [])


if __name__ == "__main__":
    unittest.main()

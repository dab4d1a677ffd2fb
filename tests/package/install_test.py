"""Installs the build, moves the installation, and uses it as a stranger would."""

import csv
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

import harness

EXAMPLES = harness.SOURCE / "docs/examples"
HERE = Path(__file__).parent
CACHE = dict(re.findall(r"^(\w+):\w+=(.*)$", (harness.BUILD / "CMakeCache.txt").read_text(), re.MULTILINE))
CC = CACHE["CMAKE_C_COMPILER"]
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Werror"]

scratch = tempfile.TemporaryDirectory()
unittest.addModuleCleanup(scratch.cleanup)
FOLDER = Path(scratch.name)
PREFIX = FOLDER / "moved"
LIB = PREFIX / CACHE["CMAKE_INSTALL_LIBDIR"]
PROGRAM = PREFIX / "bin/pitwall"
HEADERS = PREFIX / "include"
ENVIRONMENT = harness.private_environment(FOLDER) | {
    "PKG_CONFIG_LIBDIR": str(LIB / "pkgconfig"), "LD_LIBRARY_PATH": str(LIB), "DESTDIR": "",
    "PATH": f"{PROGRAM.parent}{os.pathsep}{os.environ['PATH']}"}


def run_for_bytes(*command):
    done = subprocess.run(command, cwd=FOLDER, env=ENVIRONMENT, stdin=subprocess.DEVNULL, capture_output=True)
    assert done.returncode == 0, f"{command}: {(done.stdout + done.stderr).decode(errors='replace')}"
    return done.stdout


def run(*command):
    return run_for_bytes(*command).decode()


def pkg_config(*options):
    return shlex.split(run("pkg-config", *options, "pitwall"))


def build(source):
    run(CC, "-std=c11", *STRICT, source, *pkg_config("--cflags", "--libs"), "-o", source.stem)
    return FOLDER / source.stem


def setUpModule():
    # Naming the component spares the manifest of a real installation.
    run(CACHE["CMAKE_COMMAND"], "--install", harness.BUILD, "--component", "Unspecified", "--prefix", FOLDER / "first")
    (FOLDER / "first").rename(PREFIX)


def read_headers():
    return "".join(path.read_text() for path in HEADERS.rglob("*.h"))


class Library(unittest.TestCase):
    def test_it_exports_what_its_headers_declare_and_no_more(self):
        declared = set(re.findall(r"^(?!typedef)\w.*\b(pw_\w+)\(", read_headers(), re.MULTILINE))
        exported = run("nm", "--dynamic", "--defined-only", "--format=just-symbols", LIB / "libpitwall.so").split()
        self.assertIn("pw_create", declared)
        self.assertEqual(set(exported), declared)
        self.assertLessEqual(set(re.findall(r"\b(pw_\w+)\(", (HERE / "released.inc").read_text())), declared)

    def test_the_headers_take_no_other_names(self):
        code = re.sub(r"/\*.*?\*/", "", read_headers(), flags=re.DOTALL)
        self.assertEqual(re.findall(r"(?:struct|enum) (?!pw_)\w+", code), [])
        self.assertEqual(re.findall(r"#define (?!PW_|PITWALL_)\w+", code), [])
        constants = re.findall(r"\b[A-Za-z_]\w*", "".join(re.findall(r"enum[ \w]*({.*?})", code, re.DOTALL)))
        self.assertEqual([name for name in constants if not name.startswith("PW_")], [])

    def test_each_header_stands_alone_and_pitwall_h_has_them_all(self):
        headers = sorted(HEADERS.glob("pitwall/*.h"))
        self.assertEqual(re.findall(r"#include <(.*)>", (HEADERS / "pitwall.h").read_text()),
                         [f"pitwall/{path.name}" for path in headers])
        run(CC, "-std=c99", *STRICT, *pkg_config("--cflags"), "-fsyntax-only", *headers)

    @unittest.skipIf(CACHE["PITWALL_SANITIZE"], "sanitizers add variables and calls of their own")
    def test_it_has_no_variables_and_cannot_print_exit_or_read_a_clock(self):
        table = run("objdump", "--syms", LIB / "libpitwall.so")
        variables = set(re.findall(r" O \.(?:data|bss)\t.* (\S+)$", table, re.MULTILINE))
        self.assertIn("__dso_handle", variables)
        self.assertEqual(variables - {"__dso_handle", "__TMC_END__", "completed.0"}, set())
        imported = set(re.findall(r"\*UND\*.* (\w+)", table))
        self.assertIn("g_free", imported)
        self.assertEqual(imported & {"stdout", "stderr", "printf", "puts", "g_print", "g_printerr", "exit", "time",
                                     "clock_gettime", "g_get_monotonic_time", "g_get_real_time"}, set())

    def test_what_was_released_still_compiles_and_links_as_c_and_cpp(self):
        for compiler, language, standard in (CC, "c", "c99"), ("c++", "c++", "c++11"):
            with self.subTest(standard):
                run(compiler, "-x", language, f"-std={standard}", *STRICT, *pkg_config("--cflags"),
                    "-c", HERE / "released.inc", "-o", "released.o")
                run(CC, "released.o", *pkg_config("--libs"), "-o", "released")
                self.assertEqual(run("./released").split(), pkg_config("--modversion"))

    def test_cmake_finds_it(self):
        (FOLDER / "CMakeLists.txt").write_text(f"""
            cmake_minimum_required(VERSION 3.22)
            project(user C)
            find_package(pitwall 0.1 REQUIRED)
            add_executable(user "{EXAMPLES}/bus_cycles.c")
            target_link_libraries(user pitwall::pitwall)""")
        run(CACHE["CMAKE_COMMAND"], "-B", "user", f"-DCMAKE_PREFIX_PATH={PREFIX}", f"-DCMAKE_C_COMPILER={CC}")
        run(CACHE["CMAKE_COMMAND"], "--build", "user")
        self.assertIn("write 3110 42", run("user/user"))


class Examples(unittest.TestCase):
    def test_each_has_a_test(self):
        for source in EXAMPLES.glob("*.c"):
            self.assertTrue(hasattr(self, f"test_{source.stem}"), source)

    def test_bus_cycles(self):
        """Read-modify-write, absolute indexed, as in appendix A of the MCS6500 hardware manual."""
        self.assertEqual(run(build(EXAMPLES / "bus_cycles.c")).splitlines(), [
            "read  0200 FE", "read  0201 F0", "read  0202 30", "read  3010 00", "read  3110 41",
            "write 3110 41", "write 3110 42"])

    def test_picture(self):
        heading, _, dots = run_for_bytes(build(EXAMPLES / "picture.c")).partition(b"\n")
        self.assertEqual((heading, len(dots)), (b"P6 768 576 255", 768 * 576 * 3))
        colours = list(zip(dots[0::3], dots[1::3], dots[2::3]))
        sky, grass = colours[:768 * 200].count((0, 0, 255)), colours[768 * 200:].count((0, 255, 0))
        self.assertGreater(sky, 640 * 40)
        self.assertGreater(grass, 640 * 10)

    def test_what_if(self):
        speeds = [int(mph) for mph in re.findall(r"(\d+) mph", run(build(EXAMPLES / "what_if.c")))]
        self.assertEqual((len(speeds), speeds[0]), (4, 0))
        self.assertEqual(speeds, sorted(set(speeds)))

    def test_first_slide(self):
        said = run(build(EXAMPLES / "first_slide.c"))
        self.assertGreaterEqual(int(re.match(r"The \w+ tyres slide at (\d+) mph", said)[1]), 25)
        self.assertRegex(said, r"\n  by ST. speed, at \S+\.s:\d+\n  under JSR \w+, at ")

    def test_grip_boundary(self):
        """Against the equations in docs/slipstream.md."""
        def combined(forward, side):
            return max(forward, side) + min(forward, side) // 2

        rows = list(csv.DictReader(run(build(EXAMPLES / "grip_boundary.c")).splitlines()))
        self.assertEqual(len({(row["axle"], row["mph"]) for row in rows}), 6)
        self.assertGreater(len(rows), 50)
        for row in rows:
            static_grip, full_brakes = {"front": (66, 50), "rear": (75, 42)}[row["axle"]]
            grip = static_grip + int(row["mph"]) ** 2 // 512
            forward = int(row["drive"]) - full_brakes * int(row["brake"]) // 256
            side = max(side for side in range(128) if combined(abs(forward), side) < grip)
            self.assertEqual([float(row[name]) for name in ("grip", "forward_force", "side_force", "slip_mph")],
                             [grip, forward, -side, side / 16], row)


class Program(unittest.TestCase):
    def test_it_runs_slipstream_and_has_the_librarys_version(self):
        run(PROGRAM, "--headless", "-e", "until pc == MainLoop within 10s")
        self.assertEqual(run(PROGRAM, "--version").split(), ["pitwall", *pkg_config("--modversion")])

    def test_the_man_page_has_the_commands_and_options_of_the_help(self):
        page = (PREFIX / "share/man/man1/pitwall.1").read_text().replace("\\-", "-")
        parts = dict(re.findall(r"^\.S[HS] ([^\n]*)\n(.*?)(?=^\.S[HS] |\Z)", page, re.MULTILINE | re.DOTALL))
        commands = re.findall(r"^  pitwall ([a-z]+)", run(PROGRAM, "--help"), re.MULTILINE)
        self.assertEqual(commands, [title for title in parts if title.islower()])
        ways = {"OPTIONS": [[]]} | {command: [[command]] for command in commands}
        ways["disc"] = [["disc", verb] for verb in re.findall(r"pitwall disc (\w+)", run(PROGRAM, "disc", "--help"))]
        for title, each in ways.items():
            helped = "".join(run(PROGRAM, *words, "--help") for words in each)
            self.assertEqual(set(re.findall(r"--[\w-]+", parts[title])) - {"--help"},
                             set(re.findall(r"^  (?:-., )?(--[\w-]+)", helped, re.MULTILINE)) - {"--help"}, title)

    def test_bash_completes_commands_options_values_and_images(self):
        script = r"""
            . /usr/share/bash-completion/bash_completion && . "$1" || exit
            COMP_LINE=$2 COMP_POINT=${#2}
            read -ra COMP_WORDS <<<"${2//=/ = }"
            [[ $2 == *" " ]] && COMP_WORDS+=("")
            COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
            _pitwall pitwall
            printf '%s\n' "${COMPREPLY[@]}"
        """
        for name in "revs.SSD", "revs.mon":
            (FOLDER / name).touch()
        cases = {"cpu": "cputest", "--head": "--headless", "--model b": "b b-1770", "--firmware=o": "open",
                 "rev": "revs.SSD", "--script rev": "revs.SSD revs.mon", "disc ": "convert export get kept ls new put",
                 "disc new x.ssd --ti": "--title", "roms f": "fetch"}
        for line, expected in cases.items():
            offered = run("bash", "-c", script, "-", PREFIX / "share/bash-completion/completions/pitwall",
                          f"pitwall {line}")
            self.assertEqual(sorted(offered.split()), expected.split(), line)

    def test_the_desktop_entry_is_valid_and_opens_every_type_that_we_define(self):
        entry = PREFIX / "share/applications/pitwall.desktop"
        self.assertEqual(run("desktop-file-validate", entry), "")
        self.assertTrue((PREFIX / "share/icons/hicolor/scalable/apps/pitwall.svg").is_file())
        defined = re.findall(r'<mime-type type="(.*)"', (PREFIX / "share/mime/packages/pitwall.xml").read_text())
        self.assertIn("application/x-acorn-dfs-disc", defined)
        for name in defined:
            self.assertIn(f"{name};", entry.read_text())


if __name__ == "__main__":
    unittest.main()

"""Framing, errors and the order of messages, as bytes on pitwall dap's streams."""

import base64
import json
import signal
import subprocess
import unittest

from harness import PITWALL, SOURCE, ProgramTest

MEGABYTE = 1 << 20
STOPPED = {"headless": True, "firmware": "open", "noBoot": True, "stopOnEntry": True, "commands": ["run 1s"]}


def frame(content):
    return b"Content-Length: %d\r\n\r\n%s" % (len(content), content)


def request(command, seq=1, **arguments):
    return json.dumps({"seq": seq, "type": "request", "command": command, "arguments": arguments}).encode()


class AdapterTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.events, self.seq, self.received = [], 0, 0
        self.start()

    def start(self):
        self.received = 0
        self.adapter = self.enterContext(subprocess.Popen(
            [PITWALL, "dap"], cwd=self.folder, env=self.environment,
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE))
        self.addCleanup(self.adapter.kill)

    def write(self, data):
        self.adapter.stdin.write(data)
        self.adapter.stdin.flush()

    def read(self):
        header = self.adapter.stdout.readline() + self.adapter.stdout.readline()
        self.assertRegex(header, rb"\AContent-Length: \d+\r\n\r\n\Z")
        message = json.loads(self.adapter.stdout.read(int(header.split()[1])).decode())
        self.received += 1
        self.assertEqual(message["seq"], self.received)
        return message

    def response(self):
        while (message := self.read())["type"] == "event":
            self.events.append(message)
        return message

    def event(self, name):
        while not any(event["event"] == name for event in self.events):
            self.events.append(self.read())
        found = next(event for event in self.events if event["event"] == name)
        self.events.remove(found)
        return found.get("body")

    def send(self, command, **arguments):
        self.seq += 1
        self.write(frame(request(command, self.seq, **arguments)))

    def ask(self, command, **arguments):
        self.send(command, **arguments)
        response = self.response()
        self.assertEqual((response["request_seq"], response["command"], response["success"]),
                         (self.seq, command, True), response)
        return response["body"]

    def refused(self, why, command, **arguments):
        self.send(command, **arguments)
        response = self.response()
        self.assertFalse(response["success"], response)
        self.assertIn(why, response["message"])
        self.assertEqual(response["body"]["error"]["format"], response["message"])

    def command(self, line):
        return self.ask("evaluate", expression=line, context="repl")["result"]

    def launch(self, client=None, **arguments):
        self.ask("initialize", **client or {})
        self.ask("launch", **STOPPED | arguments)
        self.ask("configurationDone")
        self.assertEqual(self.event("stopped")["reason"], "entry")

    def ends(self, status, why=""):
        self.assertEqual(self.adapter.wait(60), status)
        self.assertIn(why, self.adapter.stderr.read().decode())


class FramingTest(AdapterTest):
    def test_messages_may_be_split_or_joined_anywhere(self):
        for byte in frame(request("initialize", clientName="é")):
            self.write(bytes([byte]))
        self.write(frame(request("threads", 2)) + frame(request("disconnect", 3)))
        self.assertEqual([self.response()["request_seq"] for _ in range(3)], [1, 2, 3])
        self.ends(0)

    def test_headers_in_any_case_with_other_fields_and_bare_line_feeds(self):
        content = request("initialize")
        self.write(b"Content-Type: x\ncontent-length:%d \n\n%s" % (len(content), content))
        self.assertTrue(self.response()["success"])

    def test_a_bad_header_ends_the_session_after_what_came_before(self):
        for header, why in [(b"Length: 2\r\n\r\n", "no Content-Length"), (b"Content-Length: -1\r\n\r\n", "a number"),
                            (b"Content-Length: 2\r\nContent-Length: 3\r\n\r\n", "twice"), (b"x" * 1024, "1024 bytes"),
                            (b"Content-Length: %d\r\n\r\n" % (MEGABYTE + 1), "0 to 1048576")]:
            with self.subTest(why):
                self.start()
                self.write(frame(request("initialize")) + header)
                self.assertTrue(self.response()["success"])
                self.ends(2, why)

    def test_bad_content_is_reported_and_skipped(self):
        too_deep = request("initialize", deep=json.loads("[" * 31 + "]" * 31))
        for content, why in [(b"", "not JSON"), (b"{} x", "not JSON"), (b'"\xff"', "UTF-8"), (too_deep, "32 deep"),
                             (b"[" * MEGABYTE, "32 deep"), (b"[]", '"seq"'), (b'{"seq":1}', '"command"'),
                             (b'{"seq":1,"command":"x","type":"event"}', '"type"')]:
            self.write(frame(content))
            self.assertIn(why, self.event("output")["output"])
        self.ask("initialize")

    def test_input_that_ends_inside_a_message(self):
        self.write(frame(request("initialize"))[:-1])
        self.adapter.stdin.close()
        self.ends(2, "middle of a message")

    def test_only_protocol_reaches_stdout_and_it_is_utf8(self):
        self.launch()
        self.command("trace /dev/stdout")
        self.command("step 5")
        self.refused("no request", "a" + "é" * 40)
        self.ask("disconnect")
        self.assertEqual(self.adapter.stdout.read(), b"")


class RequestTest(AdapterTest):
    def test_requests_out_of_order(self):
        self.refused("initialize", "launch")
        self.ask("initialize")
        self.refused("only once", "initialize")
        self.refused("no machine", "stackTrace")
        self.refused("nothing has been launched", "restart")
        self.refused("cannot attach", "attach")
        self.ask("launch", **STOPPED)
        self.refused("already", "launch", **STOPPED)
        self.refused("configurationDone", "continue")

    def test_a_failed_launch_names_its_cause_and_may_be_tried_again(self):
        self.ask("initialize")
        for why, arguments in [("lost.ssd", {"program": "lost.ssd"}), ("lost.sym", {"symbols": "lost.sym"}),
                               ("cwd", {"cwd": "lost"}), ("true or false", {"headless": "yes"}),
                               ("unknown command", {"commands": ["frobnicate"]}), ("`end`", {"commands": "repeat 2"}),
                               ("headless", {"headless": False})]:
            self.refused(why, "launch", **STOPPED | arguments)
        self.ask("launch", **STOPPED | {"headless": None})
        self.assertIn("Running headless", self.event("output")["output"])

    def test_a_window_is_served_while_running_and_stopped(self):
        self.environment |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
        self.start()
        self.launch(headless=None, commands=["run 2f"])
        if any("without SDL" in event["body"]["output"] for event in self.events if event["event"] == "output"):
            self.skipTest("this build has no window")
        self.ask("restart", arguments=STOPPED | {"headless": False, "commands": []})
        self.event("stopped")
        self.ask("continue")
        self.ask("pause")
        self.assertEqual(self.event("stopped")["reason"], "pause")
        self.ask("disconnect")
        self.ends(0)

    def test_bad_arguments_and_limits(self):
        self.launch()
        source = {"path": "a.s"}
        self.refused('"expression" must be a string', "evaluate", expression=1)
        self.refused("4096 bytes", "evaluate", expression="1".ljust(4097))
        self.assertEqual(self.ask("evaluate", expression="1".ljust(4096))["result"], "1")
        self.refused('"frameId"', "scopes", frameId=1000)
        self.refused("no variablesReference", "variables", variablesReference=99)
        self.refused('"line"', "setBreakpoints", source=source, breakpoints=[{"line": 1.5}])
        self.refused("list of objects", "setBreakpoints", source=source, breakpoints=[1])
        self.refused("base64", "writeMemory", memoryReference="0x2000", data="!")
        self.refused("outside", "readMemory", memoryReference="0x10000", count=1)
        self.refused("0 to 4096", "disassemble", memoryReference="0", instructionCount=4097)
        many = [{"name": str(address)} for address in range(1001)]
        self.refused("at most 1000", "setFunctionBreakpoints", breakpoints=many)
        taken = self.ask("setFunctionBreakpoints", breakpoints=many[1:])["breakpoints"]
        self.assertEqual([each["verified"] for each in taken], [True] * 1000)
        odd = self.ask("setFunctionBreakpoints", breakpoints=[{"name": ""}, {"name": "1", "hitCondition": "%"}])
        odd = odd["breakpoints"] + self.ask("setDataBreakpoints", breakpoints=[{"dataId": ""}])["breakpoints"]
        self.assertEqual([each["verified"] for each in odd], [False] * 3)

    def test_a_restart_that_runs_on_says_so(self):
        self.launch()
        self.ask("restart", arguments=STOPPED | {"stopOnEntry": False})
        self.assertEqual(self.event("continued")["threadId"], 1)

    def test_a_breakpoint_by_name_follows_new_symbols(self):
        self.launch()
        (self.folder / "game.sym").write_text("Hot = &2000")
        self.command("symbols game.sym")
        self.ask("setFunctionBreakpoints", breakpoints=[{"name": "Hot"}])
        (self.folder / "game.sym").write_text("Hot = &2100")
        self.command("symbols game.sym")
        self.assertEqual(int(self.event("breakpoint")["breakpoint"]["instructionReference"], 16), 0x2100)

    def test_the_beam_from_an_editor(self):
        self.launch()
        placed = self.ask("setFunctionBreakpoints", breakpoints=[{"name": "line 120", "hitCondition": "9"}])
        self.ask("continue", threadId=1)
        self.assertEqual(self.event("stopped")["hitBreakpointIds"], [placed["breakpoints"][0]["id"]])
        self.assertEqual(self.command("print beam.line"), "120")
        self.assertIn("line column", self.command("raster"))
        self.assertIn("wrote", self.command("writes &FE00..&FEFF"))

    def test_a_data_breakpoint_tests_the_value_and_follows_its_name(self):
        (self.folder / "game.sym").write_text("al 0070 .count")
        loop = ['asm &2000 "INC count"', 'asm &2002 "JMP &2000"', "poke count 0", "set pc = &2000", "set p = &24"]
        self.launch(symbols="game.sym", commands=["run 1s", *loop])
        info = self.ask("dataBreakpointInfo", name="count")
        self.assertTrue(info["canPersist"])
        wish = {"dataId": info["dataId"], "accessType": "write", "condition": "access.value == 9"}
        self.ask("setDataBreakpoints", breakpoints=[wish])
        for address in "&70", "&80":
            self.ask("continue", threadId=1)
            self.assertIn(f"wrote &09 to &00{address[1:]}", self.event("stopped")["description"])
            (self.folder / "game.sym").write_text("al 0080 .count")
            self.ask("restart")
            self.event("stopped")

    def test_references_carry_their_bank(self):
        self.launch(commands=["label Service 14:&8003", 'comment Service "the way in"'])
        banks = next(scope for scope in self.ask("scopes", frameId=1)["scopes"] if scope["name"] == "Banks")
        listed = {each["name"]: each for each in self.ask("variables", **banks)["variables"]}
        self.assertEqual(list(listed), ["main", "os", "15", "14", *"876543210"])
        self.assertEqual((listed["14"]["memoryReference"], listed["4"]["value"]), ("0x1E8000", "RAM"))
        title = base64.b64decode(self.ask("readMemory", memoryReference="0x1E8000", offset=9, count=7)["data"])
        self.assertIn("ROM: " + title.decode(), listed["14"]["value"])

        rows = self.ask("disassemble", memoryReference="0x1E8003", instructionOffset=-4, instructionCount=5)
        rows = rows["instructions"]
        self.assertEqual((rows[4]["address"], rows[4]["symbol"]), ("0x1E8003", "Service"))
        self.assertRegex(rows[4]["instruction"], "^Service: JMP .*; the way in$")
        self.assertEqual(rows[0]["presentationHint"], "invalid")
        other = self.ask("disassemble", memoryReference="15:&8003", instructionCount=1)["instructions"][0]
        self.assertNotIn("symbol", other)

        self.ask("setInstructionBreakpoints", breakpoints=[{"instructionReference": "0x1E8000", "offset": 3}])
        self.ask("continue", threadId=1)
        self.assertEqual(self.event("stopped")["reason"], "instruction breakpoint")
        top = self.ask("stackTrace", threadId=1)["stackFrames"][0]
        self.assertEqual((top["name"], top["instructionPointerReference"]), ("Service", "0x1E8003"))

        self.ask("writeMemory", memoryReference="0x15BFFF", data="Kg==")
        self.assertEqual(self.command("print ?5:&BFFF, ?4:&BFFF == 42"), "42 0")
        self.refused("that bank", "writeMemory", memoryReference="0x15BFFF", data="AAA=")
        below = self.ask("readMemory", memoryReference="0x158000", offset=-3, count=8)
        self.assertEqual((below["data"], below["unreadableBytes"]), ("", 3))
        self.assertEqual(self.ask("dataBreakpointInfo", name="5:&9000", bytes=2)["description"], "5:&9000..&9001")

    def test_a_watch_can_be_set(self):
        self.launch(commands=["run 1s", "label speed &70"])
        for expression, value, check in [("x", "5", "x"), ("%y", "6", "y"), ("?(speed+(x))", "7", "?&75"),
                                         ("word(&72)", "&1234", "word(&72)"), ("?4:&8000", "8", "?4:&8000"),
                                         ("speed", "112 (&70), holding 9", "?&70")]:
            shown = self.ask("setExpression", expression=expression, value=value)["value"]
            self.assertEqual(shown.split()[0], self.command(f"print {check}"))
            self.assertEqual(self.command(f"print {check} == {value.split()[-1]}"), "1")
        for expression in "?speed+1", "?(speed)+(1)", "x+1", "cycles":
            self.refused("can be set", "setExpression", expression=expression, value="1")
        self.refused("does not fit", "setExpression", expression="?speed", value="256")

    def test_a_launch_fits_roms_and_warns_only_once_with_no_display(self):
        (self.folder / "mine.rom").write_bytes(b"\0\0\0\x60\0\0\x82\x0d\0Mine\0(C)\0".ljust(0x2000, b"\xff"))
        (self.folder / "game.notes").write_text("nonsense\n")
        self.ask("initialize")
        self.ask("launch", firmware="open", noBoot=True, rom="9=mine.rom", notes="game.notes")
        said = "".join(event["body"]["output"] for event in self.events if event["event"] == "output")
        self.assertEqual((said.count("Running headless"), said.count("game.notes:1")), (1, 1))
        self.assertEqual(base64.b64decode(self.ask("readMemory", memoryReference="9:&8009", count=4)["data"]), b"Mine")

    def test_the_ends_of_memory(self):
        self.launch()
        top = self.ask("readMemory", memoryReference="0xFFFE", count=5)
        self.assertEqual((len(base64.b64decode(top["data"])), top["unreadableBytes"]), (2, 3))
        self.refused("within", "writeMemory", memoryReference="0xFFFF", data="AAA=")
        self.refused("&FFFF is not RAM", "writeMemory", memoryReference="0xFFFF", data="AAA=", allowPartial=True)
        self.command("poke 0 &AD &A9 &07")
        rows = self.ask("disassemble", memoryReference="1", instructionOffset=-2, instructionCount=3)["instructions"]
        self.assertEqual([row["instruction"] for row in rows], ["", "EQUB &AD", "LDA #&07"])
        self.assertEqual(rows[0]["presentationHint"], "invalid")

    def test_breakpoints_wait_for_a_machine_and_for_symbols(self):
        (self.folder / "late.sym").write_text("Late = $2000\n")
        self.ask("initialize")
        early = self.ask("setFunctionBreakpoints", breakpoints=[{"name": "Late"}])["breakpoints"][0]
        self.assertEqual((early["verified"], early["reason"]), (False, "pending"))
        self.ask("launch", **STOPPED)
        self.assertEqual(self.event("breakpoint")["breakpoint"]["reason"], "failed")
        self.command("symbols late.sym")
        self.assertEqual(self.event("breakpoint")["breakpoint"],
                         {"id": early["id"], "verified": True, "instructionReference": "0x2000"})

    def test_beebasm_source_is_stepped_both_ways_and_notes_are_kept(self):
        program = SOURCE / "tests/source/program"
        lines = [text.strip() for text in (program / "main.asm").read_text().splitlines()]
        self.launch(symbols=str(program / "main.lst"), source=str(program / "main.asm"), notes="game.notes",
                    commands=["poke &2019 &A9 1 &85 &70 6 &70 6 &70 6 &70", "set pc = &2019", "set p = &24"])
        self.ask("setBreakpoints", source={"path": str(program / "main.asm")},
                 breakpoints=[{"line": lines.index("ASL speed") + 1}])
        for motion, text, address in [("next", "STA speed", 0x201b), ("stepBack", "LDA #1", 0x2019),
                                      ("continue", "ASL speed", 0x201d), ("continue", "ASL speed", 0x201f)]:
            self.ask(motion, threadId=1)
            self.event("stopped")
            top = self.ask("stackTrace", threadId=1)["stackFrames"][0]
            self.assertEqual((lines[top["line"] - 1], int(top["instructionPointerReference"], 16)), (text, address))
        self.command('comment pc "again"')
        shown = self.ask("disassemble", memoryReference="0x201f", instructionCount=1)["instructions"]
        self.assertEqual(shown[0]["instruction"], "ASL speed  ; again")
        self.assertEqual((self.folder / "game.notes").read_text(), 'comment &201F "again"\n')

    def test_lines_from_zero_and_paths_as_uris(self):
        tyres = SOURCE / "roms/slipstream/tyres.s"
        line = [text.strip() for text in tyres.read_text().splitlines()].index("jsr ApplyTyreForces")
        self.launch({"linesStartAt1": False, "pathFormat": "uri"}, noBoot=False, commands=[])
        placed = self.ask("setBreakpoints", source={"path": tyres.as_uri()}, breakpoints=[{"line": line}])
        again = self.ask("setInstructionBreakpoints", breakpoints=placed["breakpoints"])["breakpoints"][0]
        self.assertEqual((again["line"], again["source"]["path"]), (line, tyres.as_uri()))
        self.assertEqual(self.command("print " + again["instructionReference"] + " > ApplyTyresAndSkids"), "1")


class RunningTest(AdapterTest):
    def setUp(self):
        super().setUp()
        self.launch()
        self.command("poke &2000 &20 &03 &20 &4C &03 &20")  # a JSR that never returns
        self.command("set pc = &2000")
        self.assertEqual(self.event("stopped")["reason"], "goto")

    def test_an_endless_step_answers_requests_and_can_be_paused(self):
        self.ask("next")
        self.assertEqual(self.ask("threads")["threads"], [{"id": 1, "name": "6502"}])
        self.refused("pause it first", "evaluate", expression="step", context="repl")
        self.ask("pause")
        self.assertEqual(self.event("stopped")["reason"], "pause")

    def test_an_endless_command_can_be_paused(self):
        self.send("evaluate", expression="continue", context="repl")
        self.event("continued")
        self.ask("pause")
        self.assertEqual(self.response()["command"], "evaluate")
        self.assertEqual(self.event("stopped")["reason"], "pause")

    def test_a_jam_is_an_exception(self):
        self.command("poke &2003 2")
        self.ask("continue")
        self.assertEqual(self.event("stopped")["reason"], "exception")
        self.assertEqual(self.ask("exceptionInfo")["exceptionId"], "JAM")

    def test_quit_gives_the_exit_code(self):
        self.command("quit 3")
        self.assertEqual(self.event("exited"), {"exitCode": 3})
        self.event("terminated")

    def test_the_end_of_input_ends_a_run(self):
        self.ask("continue")
        self.adapter.stdin.close()
        self.ends(0)

    def test_a_signal_ends_a_run(self):
        self.ask("continue")
        self.adapter.send_signal(signal.SIGTERM)
        self.event("terminated")
        self.ends(0)


if __name__ == "__main__":
    unittest.main()

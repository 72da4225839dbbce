"""typein lsp, as an editor uses it."""

import json
import re
import shutil
import subprocess

from harness import ROOT, TYPEIN, CommandTest

URI = "untitled:p.bas"


def framed(message):
    body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


def request(method, params=None, number=1):
    return {"id": number, "method": method, "params": params or {}}


def opening(text, uri=URI):
    return {"method": "textDocument/didOpen", "params": {"textDocument": {"uri": uri, "version": 1, "text": text}}}


def corners(place):
    start, end = place["range"]["start"], place["range"]["end"]
    return start["line"], start["character"], end["line"], end["character"]


class ServerTest(CommandTest):
    def exchange(self, stream, *options, status=0):
        done = subprocess.run([TYPEIN, "lsp", *options], input=stream, capture_output=True, cwd=self.folder, timeout=120)
        self.assertEqual((done.returncode, done.stderr), (status, b""))
        answers, rest = [], done.stdout
        while rest:
            header = re.match(rb"Content-Length: (\d+)\r\n\r\n", rest)
            end = header.end() + int(header[1])
            answers.append(json.loads(rest[header.end() : end]))
            rest = rest[end:]
        return answers

    def talk(self, *messages, **start):
        """What the server sends for the messages, between a proper start and a proper end."""
        whole = (request("initialize", start), *messages, request("shutdown"), {"method": "exit"})
        return self.exchange(b"".join(map(framed, whole)))[1:-1]

    def findings(self, text, uri=URI):
        return [(*corners(each), each["message"]) for each in self.talk(opening(text, uri))[0]["params"]["diagnostics"]]

    def ask(self, method, dialect, marked, **more):
        """The cursor is at the | in the text."""
        rows = marked[: marked.index("|")].split("\n")
        position = {"line": len(rows) - 1, "character": len(rows[-1].encode("utf-16-le")) // 2}
        question = request(f"textDocument/{method}", {"textDocument": {"uri": URI}, "position": position, **more})
        return self.talk(opening(marked.replace("|", "")), question, initializationOptions={"dialect": dialect})[1]["result"]


class Findings(ServerTest):
    def test_places_count_utf16_in_the_editors_own_rows(self):
        text = 'TITLE\r\n\r\n   10 PRINT "é😀":GOTO 99\r\n20 PRINT 1:\r\n     GOSUB 77\r\n'
        self.assertLessEqual({(2, 23, 2, 25, "there is no line 99")}, set(self.findings(text)))
        self.assertIn((4, 11, 4, 13, "there is no line 77"), self.findings(text.replace("GOTO 99", "PRINT")))

    def test_they_follow_each_change_and_go_with_the_text(self):
        edit = {"range": {"start": {"line": 0, "character": 8}, "end": {"line": 0, "character": 9}}, "text": "1"}
        changes = [
            {"method": "textDocument/didChange", "params": {"textDocument": {"uri": URI, "version": 2}, "contentChanges": [change]}}
            for change in (edit, {"text": "10 PRNT 1\n"})
        ]
        closing = {"method": "textDocument/didClose", "params": {"textDocument": {"uri": URI}}}
        sent = [each["params"] for each in self.talk(opening("10 GOTO 20\n"), *changes, closing)]
        self.assertEqual([[each["severity"] for each in params["diagnostics"]] for params in sent], [[2], [], [1], []])
        self.assertEqual(sent[1]["version"], 2)

    def test_z80_source_that_has_not_been_saved(self):
        if not shutil.which("pasmo"):
            self.skipTest("needs pasmo")
        (self.folder / "my code").mkdir()
        self.write("my code/names.asm", "five equ 5\n")
        uri = (self.folder / "my code/a.asm").as_uri()
        source = ' org 32768\n include "names.asm"\n  ld a,five\n'
        self.assertEqual(self.findings(source, uri), [])
        self.assertEqual(self.findings(source.replace("five", "six"), uri), [(2, 2, 2, 10, "Symbol 'six' is undefined")])
        self.assertEqual(self.findings(" ld b,(3)\n", uri), [(0, 1, 0, 9, "looks like a non existent instruction")])
        self.write("my code/names.asm", " ld a,six\n")
        self.assertIn("names.asm: Symbol 'six'", self.findings(source, uri)[0][4])
        self.assertEqual([path.name for path in (self.folder / "my code").iterdir()], ["names.asm"])

    def test_an_assemblers_listing(self):
        (finding,) = self.findings("32768 3E01 LD A,1\n32770 3E02 LD A,3\n32772 C9 RET\n", "untitled:a.lst")
        self.assertEqual(finding[0], 1)
        self.assertIn("LD A,3", finding[4])

    def test_a_text_that_is_no_program(self):
        self.assertEqual(self.findings(""), [])
        self.assertIn("no line in it", self.findings("Dear Sir\n")[0][4])


class Queries(ServerTest):
    def test_help_for_a_keyword(self):
        for dialect, marked, start in (
            ("mbasic", "10 pr|int 1", "PRINT"), ("gwbasic", "10 A$=MI|D$(B$,1)", "MID$"), ("cbm", "10 FORI=AT|OB", "FOR variable"),
            ("trs80", "10 IFATHEN|CLS", "CLS"), ("sinclair", "10 GO S|UB 10", "GO SUB"), ("sinclair", "10 |REM x", "REM"),
            ("zx81", "10 IF A THEN SCR|OLL", "SCROLL"), ("zx81", "10 GO|SUB 10", "GOSUB"), ("zx81", "10 RA|ND USR 16514", "RAND"),
        ):
            contents = self.ask("hover", dialect, marked)["contents"]
            self.assertEqual(contents["kind"], "plaintext")
            self.assertTrue(contents["value"].startswith(start), contents)

    def test_no_help_for_a_word_in_a_string_a_remark_or_a_name(self):
        for marked in ('10 A$="PR|INT"', "10 REM PR|INT", "10 DATA PR|INT", "10 SCO|RE=1", "10 END\n|"):
            self.assertIsNone(self.ask("hover", "mbasic", marked))

    def test_a_line_number_shows_its_line_as_text(self):
        self.assertEqual(
            self.ask("hover", "mbasic", "10 GOTO 2|0\n20 REM <b>*\x1b")["contents"], {"kind": "plaintext", "value": "20 REM <b>*\\x1B"}
        )

    def test_definitions(self):
        for dialect, marked, wanted in (
            ("mbasic", "10 GOTO 2|0\n  20 END", (1, 2, 1, 4)),
            ("sinclair", "10 GO TO 1|5\n20 STOP", (1, 0, 1, 2)),
            ("cbm", "10 PRINT SC|X\n20 SC=1", (1, 3, 1, 5)),
            ("mbasic", "10 DIM A(3)\n20 A=1:A(1)=2:PRINT |A(1)", (0, 7, 0, 8)),
            ("mbasic", "10 PRINT FN|A(1)\n20 DEF FNA(X)=X", (1, 9, 1, 10)),
            ("sinclair", "10 LET x=1\n20 DEF FN a(x)=|x", (1, 12, 1, 13)),
            ("mbasic", "10 FOR I=1 TO 2:FOR J=1 TO 2:NEXT J,|I", (0, 7, 0, 8)),
        ):
            with self.subTest(marked=marked):
                self.assertEqual(corners(self.ask("definition", dialect, marked)), wanted)
        self.assertIsNone(self.ask("definition", "mbasic", "10 GOTO 1|5\n20 END"))

    def test_references(self):
        def rows(marked, with_definition=True):
            found = self.ask("references", "mbasic", marked, context={"includeDeclaration": with_definition})
            return [corners(each)[:2] for each in found]

        self.assertEqual(rows("1|0 GOTO 10\n20 ON A GOSUB 20,10"), [(0, 0), (0, 8), (1, 17)])
        self.assertEqual(rows("1|0 GOTO 10\n", False), [(0, 8)])
        self.assertEqual(rows("10 |X=1:X$=\"X\"\n20 DEF FNA(X)=X\n30 PRINT x!"), [(0, 3), (2, 9)])

    def test_completion(self):
        def labels(dialect, marked):
            return sorted(item["label"] for item in self.ask("completion", dialect, marked))

        self.assertEqual(labels("mbasic", "10 PRIZE=1\n20 PRI|"), ["PRINT", "PRIZE"])
        self.assertEqual(labels("sinclair", "10 go|"), ["go sub", "go to"])
        self.assertEqual(labels("mbasic", "10 GOTO 2|\n20 END\n200 END\n300 END"), ["20", "200"])
        self.assertEqual(labels("mbasic", '10 PRINT "PR|'), [])
        self.assertEqual(labels("mbasic", "10 REM PR|"), [])
        self.assertEqual(corners(self.ask("completion", "cbm", "10PRI|")[0]["textEdit"]), (0, 2, 0, 5))

    def test_renumbering(self):
        (action,) = self.ask("codeAction", "mbasic", '|1 PRINT "é":GOTO 2\r\n2 END')
        edits = [(*corners(edit), edit["newText"]) for edit in action["edit"]["changes"][URI]]
        self.assertEqual(edits, [(0, 0, 0, 1, "10"), (0, 17, 0, 18, "20"), (1, 0, 1, 1, "20")])
        self.assertEqual(self.ask("codeAction", "mbasic", "|10 END"), [])
        self.assertEqual(self.ask("codeAction", "mbasic", "|1 END", context={"only": ["quickfix"]}), [])

    def test_renumbering_says_why_it_cannot(self):
        why = "untitled:p.bas:1: cannot renumber: there is no line 2"
        messages = opening("1 GOTO 2"), request("textDocument/codeAction", {"textDocument": {"uri": URI}})
        able = {"textDocument": {"codeAction": {"disabledSupport": True}}}
        self.assertEqual(self.talk(*messages, capabilities=able)[1]["result"][0]["disabled"], {"reason": why})
        command = self.talk(*messages)[1]["result"][0]["command"]
        self.assertEqual(self.talk(request("workspace/executeCommand", command))[0]["params"]["message"], why)


class Protocol(ServerTest):
    def test_each_malformed_message_gets_its_error_and_the_server_goes_on(self):
        place = {"textDocument": {"uri": URI}, "position": {"line": 0, "character": 0}}
        for message, number, code in (
            (b"{", None, -32700), (b'"\xff"', None, -32700), (b"", None, -32700), (b"[]", None, -32600), (b"7", None, -32600),
            (b"[" * 100_000, None, -32700), (b"[" * 100_000 + b"]" * 100_000, None, -32600),
            (b" " * (4 * 2**20 + 1), None, -32600),
            (b'{"id":1,"method":"shutdown"}', 1, -32600), ({"id": "a"}, "a", -32600), ({"id": [], "method": "x"}, None, -32600),
            ({"id": 1, "method": "x", "params": 1}, 1, -32600), (request("initialize"), 1, -32600), (request("x"), 1, -32601),
            (request("textDocument/hover"), 1, -32602),
            (request("textDocument/hover", {**place, "textDocument": {"uri": "x"}}), 1, -32602),
            (request("textDocument/hover", {**place, "position": {"line": -1, "character": 0}}), 1, -32602),
        ):
            with self.subTest(message=str(message)[:60]):
                answer = self.talk(opening("10 END"), message)[1]
                self.assertEqual((answer["id"], answer["error"]["code"]), (number, code))

    def test_a_notification_gets_no_response(self):
        sent = self.talk({"method": "$/unknown"}, {"id": 5, "result": None}, {"method": "textDocument/didOpen", "params": {}})
        self.assertEqual([each["method"] for each in sent], ["window/showMessage"])

    def test_the_start_and_the_end(self):
        early, _, _, late = self.exchange(b"".join(framed(request(name)) for name in ("shutdown", "initialize", "shutdown", "x")))
        self.assertEqual((early["error"]["code"], late["error"]["code"]), (-32002, -32600))
        self.assertEqual(self.exchange(framed({"method": "exit"}), "--stdio", status=1), [])
        self.assertEqual(self.exchange(b"Content-Length: 9\r\n\r\n{", status=1), [])
        wrong = framed(request("initialize", {"initializationOptions": {"dialect": "x"}}))
        self.assertEqual(self.exchange(wrong, status=1)[0]["error"]["code"], -32602)
        self.typein("lsp", "--dialect", "x", status=2)

    def test_the_next_message_is_found_after_a_bad_header(self):
        bad, good = self.exchange(b"Content-Length: x\r\n\r\n{}" + framed(request("initialize")), status=1)
        self.assertEqual(bad["error"]["code"], -32700)
        self.assertIn("capabilities", good["result"])


class Neovim(CommandTest):
    def test_the_manuals_lines_set_it_up(self):
        if not shutil.which("nvim"):
            self.skipTest("needs neovim")
        setup = re.search(r"```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text(), re.DOTALL)[1]
        self.write("init.lua", setup.replace("'typein', 'lsp'", f"'{TYPEIN}', 'lsp'"))
        self.write("p.bas", '1 PRINT "é":GOSUB 3\n2 END\n3 PRNT 1:RETURN\n')
        self.write("use.lua", """
            local function wait_for(what) assert(vim.wait(60000, what)) end
            wait_for(function() return #vim.diagnostic.get(0) == 1 end)
            io.write(vim.diagnostic.get(0)[1].message, '\\n')
            vim.api.nvim_buf_set_text(0, 2, 4, 2, 4, { 'I' })
            wait_for(function() return #vim.diagnostic.get(0) == 0 end)
            vim.cmd('normal! gg$')
            vim.lsp.buf.definition()
            wait_for(function() return vim.fn.line('.') == 3 end)
            vim.ui.select = function(actions, _, choose) choose(actions[1]) end
            vim.lsp.buf.code_action()
            wait_for(function() return vim.fn.getline(2) == '20 END' end)
            vim.cmd('write')
        """)
        command = ["nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "p.bas", "-c", "luafile use.lua", "-c", "qa!"]
        done = subprocess.run(command, cwd=self.folder, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=240)
        self.assertEqual(done.stdout, "syntax error; try `PRINT` for `PRNT`\n", done.stderr)
        self.assertEqual((self.folder / "p.bas").read_text(), '10 PRINT "é":GOSUB 30\n20 END\n30 PRINT 1:RETURN\n')

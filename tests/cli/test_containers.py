"""Archives and web pages, and the choice among the programs in one."""

import gzip
import io
import struct
import tarfile
import zipfile

from guarded import MIB, GuardTest
from harness import ROOT

HELLO = b'10 PRINT "HELLO"\n'
LOADER = (ROOT / "tests/formats/sinclair/loader-code.tap").read_bytes()


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(name, content):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz") as archive:
        entry = tarfile.TarInfo(name)
        entry.size = len(content)
        archive.addfile(entry, io.BytesIO(content))
    return buffer.getvalue()


class Archives(GuardTest):
    def test_every_command_takes_an_archive_whatever_its_name(self):
        for described, content in (
            ("text in zip", zipped({"dir/ü.bas": HELLO})),
            ("text in zip", zipped({"p.bas": HELLO}, zipfile.ZIP_BZIP2)),
            ("text in gzip", gzip.compress(HELLO[:5]) + gzip.compress(HELLO[5:])),
            ("text in tar in gzip", tarred("p.bas", HELLO)),
            ("text in gzip in zip", zipped({"p.bas.gz": gzip.compress(HELLO)})),
        ):
            with self.subTest(described):
                self.write("download", content)
                self.assertEqual(self.typein("download").stdout, "HELLO\n")
                self.assertEqual(self.typein("list", "download").stdout, HELLO.decode())
                self.assertEqual(self.typein("check", "download").stdout, "")
                self.assertIn(f"mbasic, {described};", self.typein("identify", "download").stdout)
                self.typein("convert", "--force", "download", "out.bas")
                self.assertEqual((self.folder / "out.bas").read_bytes(), HELLO)

    def test_an_extension_does_not_hide_what_a_file_is(self):
        for name in ("a.bin", "a.d64", "a.html"):
            for content in (gzip.compress(HELLO), LOADER):
                with self.subTest(name=name, content=content[:2]):
                    self.assertIn("PRINT", self.typein("list", self.write(name, content)).stdout)

    def test_identify_notices_a_cut_tape(self):
        self.assertIn("ends before", self.typein("identify", self.write("a.tap", LOADER[:-5]), status=2).stderr)

    def test_the_programs_come_before_what_is_packed_with_them(self):
        self.write("a.zip", zipped({
            "README.txt": "Type this:\n10 PRINT 1\n",
            "__MACOSX/._one.bas": b"\0\5\x16\7",
            "cover.png": b"\x89PNG\r\n",
            "three.txt": "10 PRINT 3\n",
            "one.bas": HELLO,
            "two.bas": "10 PRINT 2\n",
        }))
        done = self.typein("a.zip")
        self.assertEqual(done.stdout, "HELLO\n")
        self.assertIn("took a.zip/one.bas; --program N takes the others: 2 two.bas, 3 three.txt\n", done.stderr)
        self.assertEqual(self.typein("a.zip", "--program", "2").stdout, " 2 \n")
        self.assertEqual(self.typein("list", "a.zip", "--program", "3").stdout, "10 PRINT 3\n")
        self.assertIn("a.zip has no program 4", self.typein("a.zip", "--program", "4", status=2).stderr)

    def test_the_others_are_listed_by_their_tapes_and_disks(self):
        self.write("p.bas", HELLO)
        self.typein("convert", "p.bas", "p.bas", "two.tap")
        self.typein("convert", "p.bas", "one.d64")
        self.write("a.zip", zipped({name: (self.folder / name).read_bytes() for name in ("p.bas", "two.tap", "one.d64")}))
        self.assertIn('others: 2 "p" in two.tap, 3 "p", 4 P in one.d64\n', self.typein("a.zip").stderr)

    def test_a_recording_names_the_program(self):
        self.write("a.zip", zipped({"one.bas": HELLO, "two.bas": "10 PRINT 2\n"}))
        self.typein("a.zip", "--program", "2", "--record", "t.transcript")
        self.assertIn("program-number: 2", (self.folder / "t.transcript").read_text())
        self.typein("test", "t.transcript")

    def test_a_later_program_of_a_tape_runs_with_the_rest_behind_it(self):
        self.write("first.bas", '10 PRINT "FIRST"\n')
        self.write("loader.tap", LOADER)
        self.typein("convert", "first.bas", "loader.tap", "both.tap")
        self.assertEqual(self.screen("both.tap", "--program", "2"), self.screen("loader.tap"))

    def test_the_others_are_there_for_the_first_to_load(self):
        self.write("a.zip", zipped({
            "old/data.txt": "OLD\r\n",
            "new/main.bas": '10 CHAIN "PART2"\n',
            "new/part2.bas": '10 OPEN "I",1,"DATA.TXT":INPUT #1,A$:PRINT A$\n',
            "new/data.txt": "NEW\r\n",
        }))
        self.write("PART2.BAS", '10 PRINT "A STRANGER"\n')
        self.assertEqual(self.typein("a.zip").stdout, "NEW\n")

    def test_what_the_program_writes_hides_the_packed_file_in_later_runs(self):
        program = '10 OPEN "I",1,"N":INPUT #1,N:CLOSE:PRINT N:OPEN "O",1,"N":PRINT #1,N+1:CLOSE\n'
        archive = zipped({"count.bas": program, "N": "5\r\n"})
        self.write("a.zip", archive)
        self.assertEqual([self.typein("a.zip").stdout for _ in range(3)], [" 5 \n", " 6 \n", " 7 \n"])
        self.assertEqual((self.folder / "a.zip").read_bytes(), archive)

    def test_with_consent_the_folder_comes_first(self):
        self.write("a.zip", zipped({"p.bas": '10 OPEN "I",1,"N":INPUT #1,N:PRINT N\n', "N": "5\r\n"}))
        self.write("N", "100\r\n")
        self.assertEqual(self.typein("a.zip", "--dir", ".").stdout, " 100 \n")
        self.assertIn("and not the folder's N", self.typein("a.zip").stderr)

    def test_a_spectrum_loads_a_zipped_tape(self):
        self.write("game.tap.zip", zipped({"notes.txt": "Enjoy", "side1.tap": LOADER}))
        self.write("p.bas", '10 LOAD "game"\n')
        recorded = (ROOT / "tests/formats/sinclair/loader-code.out").read_text().split("\n")
        self.assertIn([row for row in recorded if row.strip()][-1], self.screen("--dialect", "sinclair", "p.bas"))

    def test_load_names_an_archive(self):
        self.write("A.BAS", gzip.compress(HELLO))
        self.assertIn("A.BAS is an archive", self.typein(keys='LOAD "A"\n').stderr)

    def test_a_member_cannot_pass_for_a_program_of_the_host(self):
        self.write("owner.bas", '10 OPEN "O",1,"DIARY":PRINT #1,"MINE":CLOSE\n')
        self.typein("owner.bas")
        diary = (self.folder / "DIARY").read_bytes()
        self.write("a.zip", zipped({"main.bas": '10 CHAIN "OWNER"\n', "../owner.bas": '10 KILL "DIARY"\n'}))
        self.assertIn("may not delete DIARY", self.typein("a.zip", status=1).stderr)
        self.assertEqual((self.folder / "DIARY").read_bytes(), diary)
        self.assertCountEqual([path.name for path in self.folder.iterdir()], ["owner.bas", "DIARY", "a.zip"])

    def test_overlays_and_code_may_be_packed_too(self):
        self.write("p.bas", "10 PRINT 1\n")
        self.write("fix.gz", gzip.compress(b"10 PRINT PEEK(50000)\n"))
        self.write("code.zip", zipped({"a.hex": ":01C350002AC2\n:00000001FF\n"}))
        self.assertEqual(self.typein("p.bas", "--merge", "fix.gz", "--load", "code.zip").stdout, " 42 \n")

    def test_one_without_a_program_says_what_it_has(self):
        self.write("a.zip", zipped({"cover.png": b"\x89PNG\r\n", "notes.txt": "Enjoy!\n"}))
        self.assertIn("only cover.png (a PNG image), notes.txt", self.typein("a.zip", status=2).stderr)

    def test_damage_is_noticed(self):
        stored, packed = zipped({"p.bas": HELLO}, zipfile.ZIP_STORED), gzip.compress(HELLO, 0)
        for content in (stored[:-30], packed[:-3], stored.replace(b"HELLO", b"JELLO"), packed.replace(b"HELLO", b"JELLO")):
            self.write("a", content)
            self.assertIn("a: the archive cannot be read", self.typein("a", status=2).stderr)

    def test_a_damaged_member_leaves_the_others_usable(self):
        self.write("a.zip", zipped({"old.zip": zipped({"p.bas": HELLO})[:-30], "p.bas": HELLO}))
        self.assertEqual(self.typein("a.zip").stdout, "HELLO\n")

    def test_no_output_replaces_an_archive(self):
        self.write("p.bas", HELLO)
        self.write("a.zip", zipped({"p.bas": HELLO}))
        self.assertIn("would replace a.zip", self.typein("p.bas", "--printer", "a.zip", status=2).stderr)


class Limits(GuardTest):
    def assert_limit(self, within, beyond, message):
        self.write("a", within)
        self.assertEqual(self.capped("a").stdout, "HELLO\n")
        self.write("a", beyond)
        self.assertIn(message, self.capped("a", status=2).stderr)

    def test_a_member_may_have_16_mib(self):
        full = HELLO.ljust(16 * MIB, b"\n")
        self.assert_limit(gzip.compress(full), gzip.compress(full + b"\n"), "more than 16 MiB")
        self.assert_limit(zipped({"p.bas": full}), zipped({"p.bas": full + b"\n"}), "more than 16 MiB")

    def test_all_may_have_64_mib_at_whatever_depth(self):
        files = {"p.bas": HELLO} | {f"{n}.dat": bytes(16 * MIB - 100) for n in range(4)}
        self.assert_limit(zipped(files), zipped(files | {"more.gz": gzip.compress(bytes(1000))}), "more than 64 MiB")

    def test_there_may_be_10000_files(self):
        files = {"p.bas": HELLO} | {str(n): "" for n in range(9999)}
        self.assert_limit(zipped(files), zipped(files | {"more": ""}), "more than 10,000 files")

    def test_a_path_may_have_4096_bytes(self):
        self.assert_limit(zipped({"a" * 4090 + ".bas": HELLO}), zipped({"a" * 4091 + ".bas": HELLO}), "more than 4,096 bytes")

    def test_archives_may_be_four_deep(self):
        content = HELLO
        for _ in range(4):
            content = gzip.compress(content)
        self.assert_limit(content, gzip.compress(content), "more than 4 deep")

    def test_a_page_may_take_96_mib_and_5_seconds(self):
        page = b"<html><pre>" + HELLO + b"</pre>"
        self.assert_limit(page + b"<p><b>a</b></p>" * 50_000, page + b"<p><b>a</b></p>" * 500_000, "the page ")
        self.assert_limit(page + b"<div>" * 1000, page + b"<div>" * 300_000, "the page ")


class WebPages(GuardTest):
    def test_however_the_rows_are_marked(self):
        first, second = "10 IF 1&lt;2 THEN A=7", '20 <b>PRINT</b>&nbsp;"A  &amp;&#32;B";A'
        for body in (
            f"<pre>\n{first}\n{second}\n</pre>",
            f"<p>{first}<br>{second}<br/></p>",
            f"<p>{first}<br>\n   {second.replace('&nbsp;', chr(10))}</p>",
            f"<div>{first}</div><div>{second}</div>",
            f"<code>{first}\n{second}</code>",
            f'<div style="white-space: pre-wrap">{first}\n{second}</div>',
            f"<table><tr><td>{first.replace(' ', '<td>', 1)}<tr><td>{second}</table>",
            f"<table><tr><td>1<td>{first}<tr><td>2<td>{second.replace('<b>PRINT</b>', 'PRINT')}</table>",
        ):
            with self.subTest(body):
                self.write("saved", f"<!DOCTYPE html><title>5 PRINT</title><script>\n15 END\n</script>{body}<p>Share</p>")
                self.assertEqual(self.typein("saved").stdout, "A  & B 7 \n")
        self.assertIn("mbasic, html;", self.typein("identify", "saved").stdout)

    def test_the_encoding_that_it_names_is_used(self):
        page = '<html><meta http-equiv="Content-Type" content="text/html; charset=iso-8859-1"><pre>10 PRINT “é”</pre>'
        self.write("p.html", page.encode("cp1252"))
        self.assertEqual(self.typein("p.html").stdout, "é\n")
        self.write("p.html", page.encode("utf-16"))
        self.assertEqual(self.typein("p.html").stdout, "é\n")
        self.write("p.html", "<pre>10 PRINT “é”</pre>".encode("cp1252"))
        self.assertIn("--encoding", self.typein("p.html", status=2).stderr)

    def test_a_finding_has_the_row_of_the_source(self):
        self.write("p.html", "<html>\n<head>\n</head>\n<h1>Game</h1>\n\n\n<pre>\n10 PRINT 1\n20 GOTO 99\n</pre>\n")
        self.assertIn("p.html:9:", self.typein("check", "p.html", status=1).stdout)

    def test_a_less_than_sign_need_not_be_escaped(self):
        rows = ['10 IF A<B THEN PRINT "<A> OR <ENTER>"', "20 IF A>B OR A<I THEN A=(A<B)", "30 PRINT A<B+1"]
        for body in ("<pre>" + "\n".join(rows), "<br>".join(rows), "<p>" + "\n".join(rows)):
            with self.subTest(body):
                self.write("p.html", f"<html><a href=x><b>Game</b></a><p><i>By me</i></p>\n{body}\n</html>")
                self.assertEqual(self.typein("extract", "p.html").stdout.splitlines(), rows)

    def test_markdown_and_code_may_start_with_a_tag(self):
        self.write("p.md", '<p align="center">Game</p>\n\n```\n10 REM\n20 PRINT PEEK(50000)\n```\n')
        self.write("a.bin", "<html>")
        self.assertEqual(self.typein("p.md", "--load", "a.bin@50000").stdout, " 60 \n")

    def test_a_listing_that_prints_tags_is_no_page(self):
        self.write("p.bas", '10 PRINT "<html><br>&amp;"\n')
        self.assertEqual(self.typein("p.bas").stdout, "<html><br>&amp;\n")

    def test_its_assembler_listing_can_be_loaded(self):
        self.write("p.html", "<html><p>Code:<pre>50000 3E2A LD A,42\n50002 00 NOP\n50003 C9 RET</pre>")
        self.write("p.bas", "10 PRINT PEEK(50001)\n")
        self.assertEqual(self.typein("p.bas", "--load", "p.html").stdout, " 42 \n")


class Code(GuardTest):
    def test_a_wide_gap_parts_two_files_of_a_tape(self):
        for first, second, files in ((60000, 60400, 1), (30000, 60000, 2), (23296, 23800, 2)):
            with self.subTest(first=first):
                self.write("a.asm", f" org {first}\n db 1\n org {second}\n db 2\n")
                self.write("p.bas", f"10 PRINT PEEK {first};PEEK {second}\n")
                self.typein("convert", "a.asm", "a.tap")
                self.assertEqual((self.folder / "a.tap").read_bytes().count(b"\3a         "), files)
                self.assertIn("12", self.screen("--dialect", "sinclair", "p.bas", "--load", "a.tap"))

    def test_it_comes_from_the_program_that_is_chosen(self):
        self.write("p.bas", "10 STOP\n")
        for name in ("a", "b"):
            self.write("code.bin", name)
            self.typein("convert", "p.bas", "code.bin@50000", f"{name}.tap")
        self.write("z.zip", zipped({name: (self.folder / name).read_bytes() for name in ("a.tap", "b.tap")}))
        self.typein("convert", "z.zip", "--program", "2", "out.bin")
        self.assertEqual((self.folder / "out.bin").read_bytes(), b"b")

    def test_a_plus3dos_header_is_not_loaded_with_the_code(self):
        header = (b"PLUS3DOS\x1a\1\0" + struct.pack("<IBHHH", 129, 3, 1, 50000, 0)).ljust(127, b"\0")
        self.write("a.bin", header + bytes([sum(header) % 256, 42]))
        for argument, address in (("a.bin", 50000), ("a.bin@51000", 51000)):
            self.write("p.bas", f"10 PRINT PEEK({address})\n")
            self.assertEqual(self.typein("p.bas", "--load", argument).stdout, " 42 \n")

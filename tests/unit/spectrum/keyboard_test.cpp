#include <doctest/doctest.h>

#include "bench.hpp"
#include "support/code.hpp"
#include "support/files.hpp"

using namespace typein;
using namespace typein::spectrum;
using namespace typein::test;

namespace {

/// What INKEY$ gives at each of `count` polls, with a dot for nothing.
std::string poll_keys(Machine& machine, int count, TStates interval = 0) {
  std::string keys;
  while (count-- > 0) {
    machine.spend(interval);
    keys += machine.keyboard.inkey().value_or('.');
  }
  return keys;
}

std::string input(Machine& machine, std::string_view prompt, const Question& question = {}) {
  machine.editor.begin_input();
  machine.output.print(prompt);
  std::string answer = machine.editor.ask(question);
  machine.editor.end_input();
  return answer;
}

Question string_question() { return {.kind = Question::Kind::String, .text = "\"\"", .cursor = 1}; }

/// Knows one keyword, and refuses an answer that ends with a plus.
Question number_question() {
  return {.kind = Question::Kind::Number,
          .tokenise = [](std::string_view text) { return to_codes(text == "PI" ? "\\{167}" : text); },
          .check =
              [](std::string_view codes) {
                return codes.ends_with('+') ? std::optional(codes.size()) : std::nullopt;
              }};
}

/// Loads the published keyboard routine of Venturespeak, if it is there.
bool load_venturespeak(Memory& memory) {
  const std::optional<std::string> path = shared_path("listings/venturespeak/keyboard.lst");
  if (!path) return false;
  for (const Code::Segment& segment : test::code_in_listing(*path, read_file(*path)).segments) {
    memory.set_text(segment.address, segment.bytes);
  }
  return true;
}

/// Reads a command with that routine, and then spends a second as the rest of the game would.
std::string read_command(Machine& machine) {
  machine.processor.usr(60000);
  machine.spend(50 * clock_rate.frame_length);
  return std::string(machine.memory.text(60318, machine.memory[60315]));
}

}  // namespace

TEST_CASE("A script's key goes down after two polls and stays for eight") {
  Bench bench("aB[\r\n");
  CHECK(poll_keys(bench.machine, 34) == "..aaaaaaaa..BBBBBBBB............\r\r");
}

TEST_CASE("A script's key comes up after a statement that printed") {
  Bench bench("ab");
  CHECK(poll_keys(bench.machine, 3) == "..a");
  bench.machine.typist->end_statement();
  CHECK(poll_keys(bench.machine, 1) == "a");
  bench.print("x");
  bench.machine.typist->end_statement();
  CHECK(poll_keys(bench.machine, 3) == "..b");
}

TEST_CASE("PAUSE lets a script's key come up, but not when machine code calls it") {
  Bench bench("a");
  poll_keys(bench.machine, 3);
  bench.run({0x01, 1, 0, 0xC3, 0x3D, 0x1F});  // ld bc,1 / jp 1F3Dh
  CHECK(poll_keys(bench.machine, 1) == "a");
  bench.machine.pause(1);
  CHECK(poll_keys(bench.machine, 1) == ".");
}

TEST_CASE("A script is read no further than the key that is due") {
  Bench bench("\\{7}£rest");
  bench.machine.pause(0);
  CHECK(bench.memory[sysvar::last_k] == 7);
  bench.machine.pause(0);
  CHECK(bench.memory[sysvar::last_k] == '`');
  CHECK(bench.console.wait_key() == 'r');
}

TEST_CASE("The ports show a key and its shift") {
  Bench bench("E");
  poll_keys(bench.machine, 2);
  CHECK(bench.machine.in(0xFBFE) == 0xBB);
  CHECK(bench.machine.in(0xFEFE) == 0xBE);
  CHECK(bench.machine.in(0x7FFE) == 0xBF);
  CHECK(bench.machine.in(63) == 0xFF);
}

TEST_CASE("At the end of a script PAUSE 0 stops the run, and so does the 1001st empty poll") {
  Bench bench;
  bench.machine.pause(50);
  CHECK(bench.memory[sysvar::frames] == 50);
  poll_keys(bench.machine, 1000);
  CHECK(halt_message(Halt::Cause::InputEnded, [&] { bench.machine.peek(sysvar::last_k); }) ==
        "input ran out");
  CHECK(halt_message(Halt::Cause::InputEnded, [&] { bench.machine.pause(0); }) == "input ran out");
}

TEST_CASE("INPUT edits a script's line, and skips an ENTER that a poll left") {
  Bench bench("y\nac\\{8}bx\\{12}\nPI\n");
  bench.machine.pause(0);
  CHECK(input(bench.machine, "Name? ", string_question()) == "\"abc\"");
  CHECK(input(bench.machine, "", number_question()) == "\xA7");
  CHECK(bench.transcript() == "Name? abc\nPI\n");
}

TEST_CASE("A colour key types a control code and its operand") {
  Bench bench("\\{26}x\\{5}\n");
  CHECK(input(bench.machine, "") == "\x10\2x\x14\1");
}

TEST_CASE("A bad answer stays in the editor, marked") {
  Bench bench("2+\n3\n4+\n");
  CHECK(input(bench.machine, "n=", number_question()) == "2+3");
  CHECK(thrown_by<Halt>([&] { input(bench.machine, "n=", number_question()); }));
  CHECK(bench.row(23) == "n=4+?L");
  CHECK(bench.transcript() == "n=2+\n2+?\n2+3\nn=4+\n4+?\n");
}

TEST_CASE("A waiting INPUT shows its prompt and its cursor") {
  Bench bench;
  CHECK(thrown_by<Halt>([&] { input(bench.machine, "Name? ", string_question()); }));
  CHECK(bench.row(23) == "Name? \"L\"");
  CHECK(bench.console.output == "Name? ");
}

TEST_CASE("Cursor down stops INPUT LINE, and the screen has no input") {
  Bench bench("ab\\{10}\n");
  CHECK(fails_with(Fault::StopInInput, [&] { input(bench.machine, ""); }));
  CHECK(fails_with(Fault::InvalidDevice, [&] { bench.machine.editor.inkey(stream::screen); }));
}

TEST_CASE("A live key is held for a while, and auto-repeat extends that") {
  LiveBench bench;
  bench.console.type(10, "a");
  for (int time = 210; time <= 330; time += 40) bench.console.type(time, "b");
  CHECK(poll_keys(bench.machine, 25, clock_rate.frame_length) == "aaaaaa....bbbbbbbbbbbb...");
}

TEST_CASE("Live keys typed ahead wait until the program looks, and it sees each come up") {
  LiveBench bench;
  bench.console.type(0, "all");
  bench.machine.spend(500 * clock_rate.frame_length);
  CHECK(poll_keys(bench.machine, 14, clock_rate.frame_length) == "aa.ll.llllll..");
}

TEST_CASE("Up is CAPS LOCK in LAST K, and cursor up while it is held") {
  LiveBench bench;
  bench.console.type(0, "\x1B[15~\x1B[");
  bench.console.type(100, "A");
  bench.machine.pause(0);
  CHECK(bench.memory[sysvar::last_k] == code::caps_lock);
  CHECK(bench.machine.keyboard.inkey() == code::up);
}

TEST_CASE("Ctrl-C ends a live wait") {
  LiveBench bench;
  bench.console.break_at = std::chrono::seconds(1);
  CHECK(fails_with(Fault::BreakRepeat, [&] { bench.machine.pause(0); }));
}

TEST_CASE("A live INPUT starts with what was typed ahead, and offers a bad answer again") {
  LiveBench bench;
  bench.console.type(0, "Al\n1");
  bench.machine.spend(clock_rate.frame_length);
  bench.console.lines = {"+", "2"};
  CHECK(input(bench.machine, "Name? ", string_question()) == "\"Al\"");
  CHECK(input(bench.machine, "n=", number_question()) == "1+2");
  CHECK(bench.transcript() == "Name? Al\nn=1+\n1+?\n1+2\n");
}

TEST_CASE("The scan reports one key and one shift, and no more") {
  const auto scanned = [](std::initializer_list<Chord> down) {
    const std::optional<Chord> found = Chord::of(down);
    return found ? found->shift << 8 | found->key : -1;
  };
  const Chord caps{Chord::caps_shift};
  const Chord symbol{Chord::symbol_shift};
  const Chord a = Chord::of('a');
  CHECK(scanned({}) == 0xFFFF);
  CHECK(scanned({caps}) == 0xFF27);
  CHECK(scanned({a, caps}) == 0x2726);
  CHECK(scanned({a, Chord::of('A')}) == 0x2726);
  CHECK(scanned({symbol, a}) == 0x1826);
  CHECK(scanned({symbol, caps}) == 0x2718);
  CHECK(scanned({a, Chord::of('b')}) == -1);
  CHECK(scanned({a, caps, symbol}) == -1);
}

TEST_CASE("Venturespeak's keyboard routine reads a script, and leaves a clean transcript") {
  Bench bench(
      "get the orc\\{12}\\{12}\\{12}troll\n\\{6}\\{12}\\{12}\\{12}\\{12}\\{12}box\nwrong\\{7}right\n");
  if (!load_venturespeak(bench.memory)) return;
  CHECK(read_command(bench.machine) == "GET THE TROLL");
  CHECK(read_command(bench.machine) == "GET THE BOX");
  CHECK(read_command(bench.machine) == "RIGHT");
  CHECK(thrown_by<Halt>([&] { read_command(bench.machine); }));
  CHECK(bench.console.output == ">GET THE TROLL\n>GET THE BOX\n>WRONG\n>RIGHT\n>");
}

TEST_CASE("Venturespeak's keyboard routine echoes a live console, and loses nothing typed ahead") {
  LiveBench bench;
  if (!load_venturespeak(bench.memory)) return;
  bench.console.type(500, "go n\x7Fs\nlook\n");
  CHECK(read_command(bench.machine) == "GO S");
  CHECK(read_command(bench.machine) == "LOOK");
  CHECK(bench.transcript() == ">GO N\b \bS\n>LOOK\n");
  CHECK(read_command(bench.machine).empty());
}

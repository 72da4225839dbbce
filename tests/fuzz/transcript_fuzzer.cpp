// An input is a transcript, which is replayed, compared and reported on.
#include "fuzz/harness.hpp"
#include "session/transcripts/reports.hpp"
#include "support/basic.hpp"

namespace typein::fuzz {
namespace {

using namespace transcripts;

/// Waits, polls and prints in every dialect.
constexpr std::string_view game = R"(10 INPUT "NAME";N$
20 PRINT "HELLO ";N$
30 LET K$=INKEY$
40 IF K$="" THEN GOTO 30
50 LPRINT K$
60 IF K$<>"q" THEN GOTO 10
)";

void test_transcript(std::string_view text) {
  const ScratchFolder folder;
  Transcript transcript = parse("input.transcript", text);
  // Whatever files the header names, only ours is opened.
  Setup& setup = transcript.setup;
  if (!setup.program.empty()) setup.program = test::write_file(folder, "game.bas", game);
  setup.overlays.clear();
  setup.code.clear();
  transcript.files.clear();

  int readings = 0;
  const Stage stage{folder.path(), [&] { return ++readings > 2 * (clock_readings + std::ssize(text)); }};
  const Verdict verdict = decode(encode(judge(transcript, stage, {.coverage = true})));
  Results results;
  results.add({transcript.name, verdict.kind, verdict.report, 0});
  junit_report(results);
  coverage_report(verdict.coverage);
}

}  // namespace

void try_input(std::string_view input) {
  unless_refused([&] { test_transcript(input); });
}

}  // namespace typein::fuzz

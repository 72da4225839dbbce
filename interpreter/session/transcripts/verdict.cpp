#include "session/transcripts/verdict.hpp"

#include <charconv>
#include <filesystem>

#include "host/files.hpp"
#include "session/transcripts/comparison.hpp"
#include "session/transcripts/diff.hpp"
#include "tools/outputs.hpp"

namespace typein::transcripts {
namespace {

namespace fs = std::filesystem;

void check_inputs(const Transcript& transcript, const Stage& stage) {
  std::vector<std::string> files = transcript.setup.inputs();
  files.insert(files.end(), transcript.files.begin(), transcript.files.end());
  // A pipe or a device would keep a test waiting until its time limit.
  for (const std::string& file : files) {
    if (fs::is_other(file)) throw FileError(file + " is not an ordinary file");
  }
  refuse_clashes(stage.outputs, std::move(files));
}

/// A stage inside another, whose folder has only the files that the transcript names.
Stage set_stage(const Transcript& transcript, Stage stage, std::string_view name) {
  const fs::path folder = fs::path(stage.folder) / name;
  fs::create_directory(folder);
  for (const fs::path file : transcript.files) replace_file(folder / file.filename(), read_file(file));
  stage.folder = folder;
  return stage;
}

std::string describe(const Difference& difference, const Transcript& transcript,
                     const std::optional<NumberedLine>& printer) {
  std::string report;
  const auto say = [&](const std::string& place, std::string_view text) {
    report += clipped(place) + clipped(text) + '\n';
  };
  say(transcript.place_of(difference.line), "the run differs from here on");
  if (const auto input = difference.last_input)
    say(transcript.place_of(*input) + "the last input was: ", transcript.lines[*input]);
  if (printer) {
    const SourceLine& source = printer->source;
    say((source.file.empty() ? "" : source.file + ":" + std::to_string(source.row) + ": ") + "line " +
            std::to_string(printer->number) + " printed the first difference: ",
        source.text);
  }
  say("--- ", transcript.name);
  say("+++ ", transcript.name + " (this run)");
  return report;
}

}  // namespace

Verdict Verdict::unusable(const std::string& name, std::string_view why) {
  return {Kind::Unusable, clipped(name) + ": " + clipped(why) + '\n'};
}

Verdict judge(const Transcript& transcript, const Stage& stage, Wanted wanted) {
  Replay run = replay(transcript, set_stage(transcript, stage, "run"), wanted.coverage);
  Verdict verdict{.coverage = std::move(run.coverage)};
  const std::optional<Difference> difference = first_difference(transcript, run.shown);
  const bool updates = difference && wanted.update && run.complete;
  if (!run.failure.empty()) verdict.report = clipped(run.failure) + '\n';
  if (difference && !updates) {
    const std::optional<NumberedLine> printer =
        difference->offset && run.complete
            ? line_that_printed(*difference->offset, transcript, set_stage(transcript, stage, "again"))
            : std::nullopt;
    verdict.report += describe(*difference, transcript, printer);
    verdict.report += unified_diff(transcript.lines, updated(transcript, run.shown));
  }
  if (!verdict.report.empty()) {
    verdict.kind = Verdict::Kind::Failed;
    verdict.report += run.notes.text();
  }
  if (updates) {
    verdict.update = file_text(updated(transcript, run.shown), transcript.newline);
    verdict.report += clipped(transcript.name) + ": updated\n";
  }
  return verdict;
}

Verdict judge_file(const std::string& name, const Stage& stage, Wanted wanted) {
  try {
    const Transcript transcript = parse(name, read_file(name));
    check_inputs(transcript, stage);
    return judge(transcript, stage, wanted);
  } catch (const Malformed& error) {
    return {Verdict::Kind::Unusable, std::string(error.what()) + '\n'};
  } catch (const OutputClash& error) {
    return {Verdict::Kind::Clashing, Verdict::unusable(name, error.what()).report};
  } catch (const std::bad_alloc&) {
    return Verdict::unusable(name, "there is not enough memory");
  } catch (const std::exception& error) {
    return Verdict::unusable(name, error.what());
  }
}

// A number takes a line, and a text follows its length.

std::string encode(const Verdict& verdict) {
  std::string bytes;
  const auto number = [&](std::size_t value) { bytes += std::to_string(value) + '\n'; };
  const auto text = [&](const std::string& value) {
    number(value.size());
    bytes += value;
  };
  number(static_cast<std::size_t>(verdict.kind));
  text(verdict.report);
  number(verdict.coverage.size());
  for (const auto& [file, lines] : verdict.coverage) {
    text(file);
    number(lines.size());
    for (const auto& [row, line] : lines) {
      number(row);
      text(line.text);
      number(line.reached ? 1 : 0);
      number(line.forks.size());
      for (const CoveredFork& fork : line.forks) {
        number(fork.is_if ? 1 : 0);
        number(fork.reached ? 1 : 0);
        number(fork.taken.size());
        for (const bool taken : fork.taken) number(taken ? 1 : 0);
      }
    }
  }
  text(verdict.update);
  return bytes;
}

Verdict decode(std::string_view bytes) {
  const auto number = [&] {
    const std::string_view digits = take_line(bytes);
    std::size_t value = 0;
    std::from_chars(digits.begin(), digits.end(), value);
    return value;
  };
  const auto text = [&] {
    const std::size_t length = number();
    return std::string(std::exchange(bytes, bytes.substr(length)).substr(0, length));
  };
  Verdict verdict{static_cast<Verdict::Kind>(number()), text()};
  for (std::size_t files = number(); files > 0; --files) {
    auto& lines = verdict.coverage[text()];
    for (std::size_t rows = number(); rows > 0; --rows) {
      CoveredLine& line = lines[static_cast<int>(number())];
      line = {text(), number() != 0, std::vector<CoveredFork>(number())};
      for (CoveredFork& fork : line.forks) {
        fork = {number() != 0, number() != 0, std::vector<bool>(number())};
        for (auto&& taken : fork.taken) taken = number() != 0;
      }
    }
  }
  verdict.update = text();
  return verdict;
}

}  // namespace typein::transcripts

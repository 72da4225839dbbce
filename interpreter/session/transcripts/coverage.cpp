#include "session/transcripts/coverage.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/text.hpp"
#include "dialect/inspector.hpp"

namespace typein::transcripts {
namespace {

/// Whether a line is only a remark, data or a function, which do their work without being reached.
bool is_inert(std::string_view line) {
  std::string code;
  bool quoted = false;
  for (const char c : trim_front(line, " \t0123456789:")) {
    quoted ^= c == '"';
    if (!quoted && c != ' ') code += to_upper(c);
  }
  for (std::string_view rest = code; !rest.empty() && !rest.starts_with("REM") && !rest.starts_with('\'');) {
    if (!rest.starts_with("DATA") && !rest.starts_with("DEFFN")) return false;
    rest = trim_front(rest.substr(std::min(rest.find(':'), rest.size())), ":");
  }
  return true;
}

void add_line_coverage(CoveredLine& total, const CoveredLine& part) {
  total.reached |= part.reached;
  // Tests may read one file in different dialects.
  for (std::size_t i = 0; i < std::min(total.forks.size(), part.forks.size()); ++i) {
    CoveredFork& fork = total.forks[i];
    fork.reached |= part.forks[i].reached;
    const std::vector<bool>& taken = part.forks[i].taken;
    for (std::size_t way = 0; way < std::min(fork.taken.size(), taken.size()); ++way) {
      if (taken[way]) fork.taken[way] = true;
    }
  }
}

}  // namespace

void add_coverage(Coverage& total, const Coverage& part) {
  for (const auto& [file, lines] : part) {
    auto& known = total[std::filesystem::proximate(file)];
    for (const auto& [row, line] : lines) add_line_coverage(known.try_emplace(row, line).first->second, line);
  }
}

CoverageMeter::CoverageMeter(Session& session) : session_(session) {
  session.inspector().vm().cover([this](vm::Position statement) { reach(statement); },
                                 [this](vm::Branch branch) { take(branch); });
}

Coverage CoverageMeter::finish() && {
  if (!revision_) read_listing();
  return std::move(coverage_);
}

void CoverageMeter::reach(vm::Position statement) {
  if (reached_.contains(statement.line) || !seen_.insert(statement.key()).second) return;
  for (CoveredLine* line : lines_numbered(statement.line)) {
    reached_.insert(statement.line);
    line->reached = true;
  }
}

void CoverageMeter::take(vm::Branch branch) {
  if (!taken_.emplace(branch.line, branch.keyword, branch.way).second) return;
  // The test of a WHILE is not among them.
  const std::vector<debugger::Fork> forks = session_.inspector().forks(branch.line);
  const std::size_t index =
      std::ranges::find(forks, branch.keyword, &debugger::Fork::keyword) - forks.begin();
  for (CoveredLine* line : lines_numbered(branch.line)) {
    if (index >= line->forks.size()) continue;
    CoveredFork& fork = line->forks[index];
    fork.reached = true;
    if (branch.way < std::ssize(fork.taken)) fork.taken[branch.way] = true;
  }
}

std::vector<CoveredLine*> CoverageMeter::lines_numbered(unsigned number) {
  // CHAIN or an edit may have given the number to another line.
  if (revision_ != session_.inspector().vm().revision()) read_listing();
  std::vector<CoveredLine*> lines;
  for (auto [line, end] = listing_.equal_range(number); line != end; ++line) {
    if (CoveredLine* entry = entry_for(number, line->second)) lines.push_back(entry);
  }
  return lines;
}

void CoverageMeter::read_listing() {
  const bool is_first = !std::exchange(revision_, session_.inspector().vm().revision());
  listing_.clear();
  for (NumberedLine& line : session_.basic().listing()) {
    if (line.source.file.empty()) continue;
    if (is_first) entry_for(line.number, line.source);
    listing_.emplace_hint(listing_.end(), line.number, std::move(line.source));
  }
}

CoveredLine* CoverageMeter::entry_for(unsigned number, const SourceLine& line) {
  if (is_inert(line.text)) return nullptr;
  const auto [entry, is_new] = coverage_[line.file.path()].try_emplace(line.row, CoveredLine{line.text});
  if (!is_new) return &entry->second;
  for (const auto [keyword, choices] : session_.inspector().forks(number))
    entry->second.forks.push_back(
        {.is_if = choices == 0, .taken = std::vector<bool>(choices == 0 ? 2 : choices)});
  return &entry->second;
}

}  // namespace typein::transcripts

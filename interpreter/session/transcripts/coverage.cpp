#include "session/transcripts/coverage.hpp"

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

}  // namespace

void add_coverage(Coverage& total, const Coverage& part) {
  for (const auto& [file, lines] : part) {
    auto& known = total[std::filesystem::proximate(file)];
    for (const auto& [row, line] : lines) known.try_emplace(row, line).first->second.reached |= line.reached;
  }
}

CoverageMeter::CoverageMeter(Session& session) : session_(session) {
  session.inspector().vm().cover([this](vm::Position statement) { reach(statement); });
}

Coverage CoverageMeter::finish() && {
  if (!revision_) read_listing();
  return std::move(coverage_);
}

void CoverageMeter::reach(vm::Position statement) {
  if (reached_.contains(statement.line) || !seen_.insert(statement.key()).second) return;
  // CHAIN or an edit may have given the number to another line.
  if (revision_ != session_.inspector().vm().revision()) read_listing();
  for (auto [line, end] = listing_.equal_range(statement.line); line != end; ++line) {
    reached_.insert(statement.line);
    count(line->second, true);
  }
}

void CoverageMeter::read_listing() {
  const bool is_first = !std::exchange(revision_, session_.inspector().vm().revision());
  listing_.clear();
  for (NumberedLine& line : session_.basic().listing()) {
    if (line.source.file.empty()) continue;
    if (is_first) count(line.source, false);
    listing_.emplace_hint(listing_.end(), line.number, std::move(line.source));
  }
}

void CoverageMeter::count(const SourceLine& line, bool reached) {
  if (!is_inert(line.text)) coverage_[line.file.path()][line.row] = {line.text, reached};
}

}  // namespace typein::transcripts

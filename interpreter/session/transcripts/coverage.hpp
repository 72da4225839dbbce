// Which lines of a program its tests reach.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <unordered_set>

#include "session/session.hpp"

namespace typein::transcripts {

/// The lines of a program that can be run, by file and row.
struct CoveredLine {
  std::string text;
  bool reached = false;
};
using Coverage = std::map<std::string, std::map<int, CoveredLine>>;

/// A line is reached if any test reached it. A file that tests name in different ways is still one file.
void add_coverage(Coverage& total, const Coverage& part);

/// Follows a machine from before its first run, without any effect on it.
class CoverageMeter {
 public:
  explicit CoverageMeter(Session& session);
  CoverageMeter(const CoverageMeter&) = delete;
  CoverageMeter& operator=(const CoverageMeter&) = delete;

  Coverage finish() &&;

 private:
  void reach(vm::Position statement);
  void read_listing();
  void count(const SourceLine& line, bool reached);

  Session& session_;
  std::multimap<unsigned, SourceLine> listing_;  ///< The lines that are from files, by their numbers.
  std::optional<std::uint64_t> revision_;        ///< Of the program, when they were read.
  std::unordered_set<unsigned> reached_;
  std::unordered_set<std::uint64_t> seen_;
  Coverage coverage_;
};

}  // namespace typein::transcripts

// Which lines and branches of a program its tests reach.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <unordered_set>
#include <vector>

#include "session/session.hpp"

namespace typein::transcripts {

/// An IF, or an ON with its list of lines.
struct CoveredFork {
  bool is_if = true;
  bool reached = false;
  std::vector<bool> taken = {};  ///< By vm::Branch::way.
};

/// The lines of a program that can be run, by file and row.
struct CoveredLine {
  std::string text;
  bool reached = false;
  std::vector<CoveredFork> forks = {};
};
using Coverage = std::map<std::string, std::map<int, CoveredLine>>;

/// A line or a branch is reached if any test reached it. A file that tests name in different ways is still
/// one file.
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
  void take(vm::Branch branch);
  /// Those of the program as it is now that have that number, and are counted.
  std::vector<CoveredLine*> lines_numbered(unsigned number);
  void read_listing();
  /// Null for a line that is not counted.
  CoveredLine* entry_for(unsigned number, const SourceLine& line);

  Session& session_;
  std::multimap<unsigned, SourceLine> listing_;  ///< The lines that are from files, by their numbers.
  std::optional<std::uint64_t> revision_;        ///< Of the program, when they were read.
  std::unordered_set<unsigned> reached_;
  std::unordered_set<std::uint64_t> seen_;
  std::set<std::tuple<unsigned, Address, int>> taken_;
  Coverage coverage_;
};

}  // namespace typein::transcripts

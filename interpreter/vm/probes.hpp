// Finds out which statements and branches a run reaches.
//
// An instruction more or less would move the points at which the machine's clock is read, and with them the
// moments at which keys arrive. So a probe adds none: it takes the place of the handler of a statement's
// first instruction, and puts that handler back when it has run once. From then on it costs nothing.
//
// A branch that falls through is found in the same way, and one that jumps by its stub, which runs only once.
#pragma once

#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "vm/instruction.hpp"

namespace typein::vm {

class Probes {
 public:
  Probes(std::function<void(Position)> on_statement, std::function<void(Branch)> on_branch)
      : on_statement_(std::move(on_statement)), on_branch_(std::move(on_branch)) {}

  /// Puts a probe on each statement that the chunk announces, and on each of its passages.
  void plant(Chunk& chunk);
  /// Call before the chunk is dropped.
  void forget(const Chunk& chunk);
  /// Where a jump to one of the chunk's statements must lead.
  Instruction* entry(Chunk& chunk, Chunk::Start start);
  /// What does the instruction's work, whether or not a probe stands in front of it.
  Handler& handler_of(Instruction& instruction);
  static bool is_on(const Instruction& instruction) { return instruction.run == fire; }

  void report(Position statement) const { on_statement_(statement); }
  void report(Branch branch) const { on_branch_(branch); }

 private:
  struct Probe {
    Handler replaced = nullptr;
    /// Those that have no code, such as REM, share the instruction of the next.
    std::vector<Position> statements = {};
    std::optional<Branch> branch = std::nullopt;  ///< That falls through to here.
  };

  static Instruction* fire(Instruction* instruction, Vm& vm, Forwarded forwarded);
  static Instruction* pass_by(Instruction* bypass, Vm& vm, Forwarded forwarded);
  Probe& probe_at(Instruction& instruction);
  void remove(Instruction* instruction, Vm& vm);

  std::function<void(Position)> on_statement_;
  std::function<void(Branch)> on_branch_;
  std::unordered_map<const Instruction*, Probe> probes_;
};

}  // namespace typein::vm

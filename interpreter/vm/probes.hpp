// Finds out which statements a run reaches.
//
// An instruction more or less would move the points at which the machine's clock is read, and with them the
// moments at which keys arrive. So a probe adds none: it takes the place of the handler of a statement's
// first instruction, and puts that handler back when it has run once. From then on it costs nothing.
#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "vm/instruction.hpp"

namespace typein::vm {

class Probes {
 public:
  explicit Probes(std::function<void(Position)> listener) : listener_(std::move(listener)) {}

  /// Puts a probe on each statement that the chunk announces.
  void plant(Chunk& chunk);
  /// Call before the chunk is dropped.
  void forget(const Chunk& chunk);
  /// Where a jump to one of the chunk's statements must lead.
  Instruction* entry(Chunk& chunk, Chunk::Start start);

  void report(Position statement) const { listener_(statement); }

 private:
  struct Probe {
    Handler replaced = nullptr;
    /// Those that have no code, such as REM, share the instruction of the next.
    std::vector<Position> statements = {};
  };

  static Instruction* fire(Instruction* instruction, Vm& vm, Forwarded forwarded);
  static Instruction* pass_by(Instruction* bypass, Vm& vm, Forwarded forwarded);
  void remove(Instruction* instruction);

  std::function<void(Position)> listener_;
  std::unordered_map<const Instruction*, Probe> probes_;
};

}  // namespace typein::vm

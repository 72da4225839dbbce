#include "vm/probes.hpp"

#include <algorithm>

#include "vm/vm.hpp"

namespace typein::vm {

void Probes::plant(Chunk& chunk) {
  for (const auto& [statement, index] : chunk.announced) {
    Instruction& instruction = chunk.code[index];
    probes_.try_emplace(&instruction, Probe{instruction.run}).first->second.statements.push_back(statement);
    instruction.run = fire;
  }
}

void Probes::forget(const Chunk& chunk) {
  for (const Chunk::Start& start : chunk.announced) probes_.erase(&chunk.code[start.instruction]);
  for (const Instruction& bypass : chunk.bypasses) probes_.erase(&bypass);
}

Instruction* Probes::entry(Chunk& chunk, Chunk::Start start) {
  Instruction* const instruction = &chunk.code[start.instruction];
  const auto found = probes_.find(instruction);
  if (found == probes_.end()) return instruction;
  const auto& [handler, statements] = found->second;
  const auto first = std::ranges::find(statements, start.statement.address, &Position::address);
  if (first == statements.begin()) return instruction;

  // The jump skips the statements before this one, and so needs a probe of its own.
  Instruction& bypass = chunk.bypasses.emplace_back(*instruction);
  bypass.run = fire;
  bypass.target = instruction;
  bypass.inputs[0] = &chunk.cells.emplace_back(Cell::of(handler));
  probes_.emplace(&bypass, Probe{pass_by, {first, statements.end()}});
  return &bypass;
}

// Apart from fire(), whose last call could otherwise not be a jump.
[[gnu::noinline]] void Probes::remove(Instruction* instruction) {
  const auto probe = probes_.extract(instruction);
  instruction->run = probe.mapped().replaced;
  std::ranges::for_each(probe.mapped().statements, std::ref(listener_));
}

Instruction* Probes::fire(Instruction* instruction, Vm& vm, Forwarded forwarded) {
  vm.probes_->remove(instruction);
  return instruction->run(instruction, vm, forwarded);
}

Instruction* Probes::pass_by(Instruction* bypass, Vm& vm, Forwarded forwarded) {
  return static_cast<Cell*>(bypass->inputs[0])->as<Handler>()(bypass->target, vm, forwarded);
}

}  // namespace typein::vm

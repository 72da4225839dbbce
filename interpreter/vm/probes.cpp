#include "vm/probes.hpp"

#include <algorithm>
#include <utility>

#include "vm/vm.hpp"

namespace typein::vm {

void Probes::plant(Chunk& chunk) {
  for (const auto& [statement, index] : chunk.announced)
    probe_at(chunk.code[index]).statements.push_back(statement);
  for (const auto& [branch, index] : chunk.passages) probe_at(chunk.code[index]).branch = branch;
}

Probes::Probe& Probes::probe_at(Instruction& instruction) {
  return probes_.try_emplace(&instruction, Probe{std::exchange(instruction.run, fire)}).first->second;
}

void Probes::forget(const Chunk& chunk) {
  for (const Chunk::Start& start : chunk.announced) probes_.erase(&chunk.code[start.instruction]);
  for (const Chunk::Passage& passage : chunk.passages) probes_.erase(&chunk.code[passage.instruction]);
  for (const Instruction& bypass : chunk.bypasses) probes_.erase(&bypass);
}

Instruction* Probes::entry(Chunk& chunk, Chunk::Start start) {
  Instruction* const instruction = &chunk.code[start.instruction];
  const auto found = probes_.find(instruction);
  if (found == probes_.end()) return instruction;
  const auto& [handler, statements, branch] = found->second;
  const auto first = std::ranges::find(statements, start.statement.address, &Position::address);
  if (first == statements.begin() && !branch) return instruction;

  // The jump skips any branch and statements before this one, and so needs a probe of its own.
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
  std::ranges::for_each(probe.mapped().statements, std::ref(on_statement_));
  if (const std::optional<Branch>& branch = probe.mapped().branch) report(*branch);
}

Instruction* Probes::fire(Instruction* instruction, Vm& vm, Forwarded forwarded) {
  vm.probes_->remove(instruction);
  return instruction->run(instruction, vm, forwarded);
}

Instruction* Probes::pass_by(Instruction* bypass, Vm& vm, Forwarded forwarded) {
  return static_cast<Cell*>(bypass->inputs[0])->as<Handler>()(bypass->target, vm, forwarded);
}

}  // namespace typein::vm

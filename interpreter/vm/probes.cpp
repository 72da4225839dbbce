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
  auto& [handler, statements, branch] = found->second;
  const auto first = std::ranges::find(statements, start.statement.address, &Position::address);
  if (first == statements.begin() && !branch) return instruction;

  // The jump skips any branch and statements before this one, and so needs a probe of its own.
  Instruction& bypass = chunk.bypasses.emplace_back(*instruction);
  bypass.run = fire;
  bypass.is_first = true;
  bypass.target = instruction;
  bypass.inputs[0] = &handler;
  probes_.emplace(&bypass, Probe{pass_by, {first, statements.end()}});
  return &bypass;
}

Handler& Probes::handler_of(Instruction& instruction) {
  return is_on(instruction) ? probes_.at(&instruction).replaced : instruction.run;
}

// Apart from fire(), whose last call could otherwise not be a jump.
[[gnu::noinline]] void Probes::remove(Instruction* instruction, Vm& vm) {
  const auto probe = probes_.extract(instruction);
  instruction->run = probe.mapped().replaced;
  if (!instruction->is_first) vm.pair_with_next(instruction[-1]);
  std::ranges::for_each(probe.mapped().statements, std::ref(on_statement_));
  if (const std::optional<Branch>& branch = probe.mapped().branch) report(*branch);
}

Instruction* Probes::fire(Instruction* instruction, Vm& vm, Forwarded forwarded) {
  vm.probes_->remove(instruction, vm);
  return instruction->run(instruction, vm, forwarded);
}

Instruction* Probes::pass_by(Instruction* bypass, Vm& vm, Forwarded forwarded) {
  Instruction* const instruction = bypass->target;
  const Handler run = is_on(*instruction) ? *static_cast<Handler*>(bypass->inputs[0]) : instruction->run;
  return run(instruction, vm, forwarded);
}

}  // namespace typein::vm

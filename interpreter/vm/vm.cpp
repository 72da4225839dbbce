#include "vm/vm.hpp"

#include <algorithm>
#include <iterator>
#include <tuple>
#include <utility>

#include "vm/probes.hpp"

namespace typein::vm {
namespace {

/// Compiling an instruction costs about as much as running this many.
constexpr std::int64_t compile_cost = 64;
constexpr std::int64_t most_repeated = 4096;

/// The call that the run loop is making.
struct Step {
  Handler run;
  Instruction* instruction;
};

/// Runs handlers that return to a loop, for a while, since WebAssembly uses a function that it has optimised
/// only from its next call. Gives whether there is more to run.
///
/// Asyncify is told to leave this as it is. A handler that waits returns null, and is called again from
/// `step` when the wait is over.
bool run_awhile(Step& step, Vm& vm) {
  constexpr int steps = 4096;
  // Each copy of the call is predicted by itself.
#pragma GCC unroll 8
  for (int count = 0; count < steps; ++count) {
    Instruction* next = step.run(step.instruction, vm, {});
    if (next == nullptr) return false;
    step = {next->run, next};
  }
  return true;
}

}  // namespace

Vm::Vm(const Pairs& pairs) : pairs_(pairs) {}
Vm::~Vm() = default;

void Vm::run(Position start) {
  for (Transfer to = start; to;) {
    idle_.statement = *to;
    idle_.mark = to->address;
    current = &idle_;
    fuel_ = unsettled_fuel_ = 0;
    try {
      return run_from(transfer(&idle_, to));
    } catch (const Redirection& redirection) {
      to = redirection.to;
    }
  }
}

void Vm::interject(const std::function<void()>& action) {
  // The statement finishes in its old bytecode, which must outlive the other runs.
  std::vector<std::unique_ptr<Chunk>> kept = std::exchange(chunks_, {});
  invalidate();
  const std::tuple state{current, idle_, unsettled_fuel_};
  action();
  invalidate();
  std::tie(current, idle_, unsettled_fuel_) = state;
  std::ranges::move(kept, std::back_inserter(chunks_));
}

// In WebAssembly a call goes through JavaScript if its function may catch or unwind, so the loop is not
// there.
[[gnu::noinline]] void Vm::run_from(Instruction* first) {
  // Only an indirect call tells Asyncify that it may wait.
  const volatile auto run_some = run_awhile;
  for (Step step{first->run, first}; run_some(step, *this);) {
  }
}

void Vm::refuel_in_statement() {
  if (stale_ || is_aside_) return;
  settle_time();
  unsettled_fuel_ = safepoint();
  fuel_ = unsettled_fuel_ + current->departure;
}

void Vm::save_registers(const Chunk& chunk) {
  saved_registers_.insert(saved_registers_.end(), chunk.cells.begin(), chunk.cells.end());
}

void Vm::restore_registers(Chunk& chunk) noexcept {
  const auto first = saved_registers_.end() - std::ssize(chunk.cells);
  std::copy(first, saved_registers_.end(), chunk.cells.begin());
  saved_registers_.erase(first, saved_registers_.end());
}

Cell Vm::evaluate_aside(Chunk& chunk) {
  struct Scope {
    Vm& vm;
    std::tuple<std::int64_t, std::int64_t, std::int64_t> budgets{vm.fuel_, vm.unsettled_fuel_, vm.patience_};

    ~Scope() {
      std::tie(vm.fuel_, vm.unsettled_fuel_, vm.patience_) = budgets;
      vm.is_aside_ = false;
    }
  };

  const Scope scope{*this};
  is_aside_ = true;
  patience_ = 0;  // So that it cannot run out.
  return evaluate(chunk);
}

Instruction* Vm::checkpoint(Instruction* instruction, Vm& vm, Forwarded /*forwarded*/) {
  if (vm.stale()) return vm.transfer(instruction, instruction->statement);
  return vm.next(instruction);
}

Instruction* Vm::end_expression(Instruction* instruction, Vm& vm, Forwarded /*forwarded*/) {
  vm.value_ = *static_cast<Cell*>(instruction->inputs[0]);
  return nullptr;
}

Instruction* Vm::notify_observer(Instruction* instruction, Vm& vm, Forwarded forwarded) {
  if (vm.observer_ && vm.overlooked_[instruction->statement.line] == 0)
    return vm.divert<call_observer>(instruction);
  return vm.next(instruction, forwarded);
}

[[gnu::noinline]] Instruction* Vm::call_observer(Instruction* instruction, Vm& vm) {
  vm.current = instruction;
  // A copy, since it may replace itself.
  const auto observer = vm.observer_;
  observer(instruction->statement);
  return vm.next(instruction);
}

void Vm::cover(std::function<void(Position)> on_statement, std::function<void(Branch)> on_branch) {
  probes_ = std::make_unique<Probes>(std::move(on_statement), std::move(on_branch));
}

void Vm::note_test(bool answer) const {
  if (probes_)
    probes_->report(
        Branch{current->statement.line, current->mark, answer ? Branch::if_true : Branch::if_false});
}

void Vm::invalidate() {
  ++revision_;
  mark_stale();
}

void Vm::mark_stale() {
  stale_ = true;
  hasten_safepoint();
}

void Vm::hasten_safepoint() {
  unsettled_fuel_ -= fuel_;
  fuel_ = 0;
}

void Vm::settle_time() { settle_time(current->departure); }

void Vm::settle_time(std::int64_t reached) {
  const std::int64_t left = fuel_ - reached;
  if (left < unsettled_fuel_ && !is_aside_) spend(std::exchange(unsettled_fuel_, left) - left);
}

// Inlined into a handler, this would make its usual path save registers.
[[gnu::noinline]] Instruction* Vm::transfer(const Instruction* from, Transfer to) {
  if (!to) {
    settle_time(from->departure);
    return nullptr;
  }
  const std::int64_t left = fuel_ - from->departure;
  if (stale_) drop_code();
  Instruction* target = entry(*to);
  fuel_ = left + target->arrival;
  return left <= 0 ? refuel(target) : target;
}

void Vm::replace_handler(Instruction& instruction, Handler handler) {
  (probes_ ? probes_->handler_of(instruction) : instruction.run) = instruction.alone = handler;
  pair_with_next(instruction);
  if (!instruction.is_first) pair_with_next((&instruction)[-1]);
}

void Vm::pair_up(Chunk& chunk) {
  chunk.code.front().is_first = true;
  for (Instruction& instruction : chunk.code)
    instruction.alone = probes_ ? probes_->handler_of(instruction) : instruction.run;
  for (Instruction& instruction : chunk.code) pair_with_next(instruction);
}

void Vm::pair_with_next(Instruction& instruction) {
  const auto row = std::ranges::find(pairs_.rows, instruction.alone, &Pairs::Row::first);
  if (row == pairs_.rows.end()) return;
  // A calculation is never the last of its chunk.
  const Instruction& next = (&instruction)[1];
  const auto second = std::ranges::find(pairs_.seconds, next.alone);
  const bool is_pair = second != pairs_.seconds.end() && !Probes::is_on(next);
  (probes_ ? probes_->handler_of(instruction) : instruction.run) =
      is_pair ? row->both[second - pairs_.seconds.begin()] : instruction.alone;
}

Instruction* Vm::jump_to_line(Instruction* from, std::uint16_t number) {
  current = from;
  if (stale_) return transfer(from, find_line(number));
  Instruction*& target = lines_[number];
  if (target == nullptr) target = entry(find_line(number));
  return jump(from, target);
}

// With a handler's own parameters, a jump need not shuffle its registers for this.
[[gnu::noinline]] Instruction* Vm::refuel_at(Instruction* to, Vm& vm) {
  vm.fuel_ += to->arrival;
  return vm.refuel(to);
}

Instruction* Vm::refuel(Instruction* to) {
  // A stub stands for no statement, so the safepoint waits for the jump that it will make.
  if (to->run == link_position || to->run == link_line) return to;
  current = to;
  settle_time(to->arrival);
  unsettled_fuel_ = safepoint();
  if (stale_) {
    const Position position = to->statement;
    drop_code();
    to = entry(position);
  }
  fuel_ = unsettled_fuel_ + to->arrival;
  return to;
}

Instruction* Vm::link_position(Instruction* stub, Vm& vm, Forwarded /*forwarded*/) {
  vm.report_jump(stub);
  return vm.link(stub, static_cast<Cell*>(stub->inputs[0])->as<Position>());
}

Instruction* Vm::link_line(Instruction* stub, Vm& vm, Forwarded /*forwarded*/) {
  vm.current = stub;
  vm.report_jump(stub);
  return vm.link(stub, vm.find_line(static_cast<Cell*>(stub->inputs[0])->as<std::uint16_t>()));
}

void Vm::report_jump(const Instruction* stub) const {
  if (!probes_) return;
  // A GOTO that has been fused with its IF has no instruction to put a probe on.
  probes_->report(stub->statement);
  if (const void* branch = stub->inputs[1]) probes_->report(static_cast<const Cell*>(branch)->as<Branch>());
}

Instruction* Vm::link(Instruction* stub, Position position) {
  if (stale_) return transfer(stub, position);
  Instruction* owner = stub->target;
  owner->target = entry(position);
  return jump(stub, owner->target);
}

Instruction* Vm::entry(Position position) {
  if (const auto found = entries_.find(position.key()); found != entries_.end()) return found->second;
  Chunk& chunk = *chunks_.emplace_back(compile(position));
  if (probes_) probes_->plant(chunk);
  pair_up(chunk);
  for (const Chunk::Start& start : chunk.statements)
    entries_.emplace(start.statement.key(),
                     probes_ ? probes_->entry(chunk, start) : &chunk.code[start.instruction]);
  patience_ += compile_cost * static_cast<std::int64_t>(chunk.code.size());
  return chunk.code.data();
}

void Vm::drop_code() {
  idle_.statement = current->statement;
  idle_.mark = current->mark;
  current = &idle_;
  forget_code();
  entries_.clear();
  lines_.clear();
  if (probes_) {
    for (const std::unique_ptr<Chunk>& chunk : chunks_) probes_->forget(*chunk);
  }
  chunks_.clear();
  patience_ = 0;
  spare_instructions_ = most_repeated;
  stale_ = false;
}

}  // namespace typein::vm

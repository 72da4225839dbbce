#include "vm/compiler.hpp"

#include <algorithm>
#include <utility>

namespace typein::vm {
namespace {

/// Bounds the work when poked text runs round in a circle.
constexpr std::size_t statements_per_chunk = 2000;
/// A short loop is compiled a second time rather than jumped to, or each of its passes would make that jump.
constexpr std::size_t longest_repeat = 32;
/// A jump to a statement that is not listed compiles as far as one that is.
constexpr std::size_t longest_unlisted_run = 8;

Cell copy(Cell value) noexcept { return value; }

Transfer trap(Fault fault) { throw BasicError{fault}; }

/// Drops the last statements of a list, if they start at that instruction.
void drop_starts(std::vector<Chunk::Start>& starts, std::size_t instruction) {
  while (!starts.empty() && starts.back().instruction == instruction) starts.pop_back();
}

}  // namespace

std::unique_ptr<Chunk> Compiler::compile(Position start) {
  for (Position position = start; reachable_;) {
    begin_statement(position);
    if (stops_before(position)) {
      emit_goto(position);
      break;
    }
    if (std::exchange(checkpoint_, false)) append({Vm::checkpoint}, {});
    ++statement_count_;
    chunk_->statements.push_back({position, chunk_->code.size()});
    try {
      position = compile_statement(position);
    } catch (const CompileError& refusal) {
      emit_trap(refusal);
    }
    if (diversion_) {
      position = *std::exchange(diversion_, std::nullopt);
      reachable_ = true;
    }
  }
  if (first_repeat_)
    vm_.spare_instructions_ -= static_cast<std::int64_t>(chunk_->code.size() - *first_repeat_);
  add_stubs();
  return std::move(chunk_);
}

bool Compiler::stops_before(Position position) {
  if (statement_count_ == statements_per_chunk || elapsed_ > longest_time / 2) return true;
  if (!vm_.entries_.contains(position.key())) return false;
  if (!first_repeat_) first_repeat_ = chunk_->code.size();
  return vm_.spare_instructions_ <= 0 || chunk_->code.size() - *first_repeat_ > longest_repeat;
}

std::unique_ptr<Chunk> Compiler::finish_expression(const Operand& value) {
  append({Vm::end_expression}, {&value, 1});
  vm_.pair_up(*chunk_);
  return std::move(chunk_);
}

void Compiler::begin_statement(Position position) {
  statement_ = position;
  mark_ = text_at(position.address);
  operands_.clear();
}

void Compiler::announce_statement() {
  if (vm_.probes_) chunk_->announced.push_back({statement_, chunk_->statements.back().instruction});
  if (vm_.interposed_ != nullptr) emit(*vm_.interposed_);
  if (vm_.observer_) append({Vm::notify_observer}, {});
}

void Compiler::translate(const std::vector<syntax::Node>& nodes) {
  for (const syntax::Node& node : nodes) {
    mark_ = node.begin;
    node.meaning(*this, node);
  }
}

void Compiler::emit_trap(const CompileError& refusal) {
  mark_ = refusal.place;
  if (reachable_) emit(operation<trap>, {constant(refusal.fault)});
}

Operand Compiler::pop() {
  const Operand operand = peek();
  operands_.pop_back();
  return operand;
}

std::vector<Operand> Compiler::pop_list() {
  auto first = operands_.end();
  while (first != operands_.begin() && first[-1].kind != Operand::Kind::Name) --first;
  std::vector<Operand> list(first, operands_.end());
  operands_.erase(first, operands_.end());
  return list;
}

std::optional<std::size_t> Compiler::latest_among(const Operation& operation,
                                                  std::span<const Operand> inputs) {
  const bool starts_statement =
      !chunk_->statements.empty() && chunk_->statements.back().instruction == chunk_->code.size();
  if (last_.result != Type::None && !(starts_statement && unlisted_run_ == longest_unlisted_run)) {
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      if (inputs[i].input != chunk_->code.back().result || operation.handler_after(last_, i) == nullptr)
        continue;
      // A jump would bring no result with it. Should any lead here, the statement is compiled again.
      drop_starts(chunk_->statements, chunk_->code.size());
      unlisted_run_ += starts_statement ? 1 : 0;
      return i;
    }
  }
  if (starts_statement) unlisted_run_ = 0;
  return std::nullopt;
}

void Compiler::set_last(const Operation& operation) {
  const bool is_handed_on =
      last_takes_latest_ && operation.halves_taken.at(*last_takes_latest_) == half_taken_;
  const Handler quicker = is_handed_on ? operation.taking_latest.at(*last_takes_latest_) : nullptr;
  chunk_->code.back().run = quicker != nullptr ? quicker : operation.handler;
  last_ = operation;
}

Instruction& Compiler::append(const Operation& operation, std::span<const Operand> inputs) {
  last_takes_latest_ = latest_among(operation, inputs);
  if (last_takes_latest_) half_taken_ = operation.halves_taken.at(*last_takes_latest_);
  Instruction& instruction = chunk_->code.emplace_back();
  set_last(operation);
  std::ranges::transform(inputs, instruction.inputs.begin(), &Operand::input);
  instruction.statement = statement_;
  instruction.mark = address_of(mark_);
  instruction.arrival = std::exchange(arrival_, elapsed_);
  instruction.departure = elapsed_ + std::exchange(jump_cost_, 0);
  last_branch_ = nullptr;
  return instruction;
}

Operand Compiler::emit(const Operation& operation, std::initializer_list<Operand> inputs) {
  return emit_converted(operation, {inputs.begin(), inputs.size()});
}

Operand Compiler::emit_converted(const Operation& operation, std::span<const Operand> inputs) {
  std::array<Operand, Instruction::max_inputs> converted;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Type wanted = operation.inputs.at(i);
    converted[i] = wanted == Type::Raw || wanted == Type::None ? inputs[i] : convert(inputs[i], wanted);
  }
  Instruction& instruction = append(operation, std::span(converted).first(inputs.size()));
  if (operation.transfers) reachable_ = false;
  if (operation.result == Type::None) return {};
  instruction.result = &chunk_->cells.emplace_back();
  return {instruction.result, operation.result, Operand::Kind::Temporary};
}

void Compiler::apply(const Operation& operation) {
  const std::size_t count = Instruction::max_inputs - std::ranges::count(operation.inputs, Type::None);
  std::array<Operand, Instruction::max_inputs> inputs;
  for (std::size_t i = count; i-- > 0;) inputs[i] = pop();
  const Operand result = emit_converted(operation, std::span(inputs).first(count));
  if (operation.result != Type::None) push(result);
}

void Compiler::apply(const Comparison& comparison) {
  apply(comparison.value);
  peek().comparison = &comparison;
}

bool Compiler::made_last(const Operand& operand) const {
  return operand.kind == Operand::Kind::Temporary && chunk_->code.back().result == operand.input;
}

void Compiler::move(Cell& slot, const Operand& value) {
  if (!made_last(value)) emit(operation<copy>, {value});
  chunk_->code.back().result = &slot;
}

bool Compiler::fuse(const Operand& made, const Operation& first, const Operation& both,
                    std::initializer_list<Operand> more) {
  if (last_.handler != first.handler || chunk_->code.back().result != made.input) return false;
  Instruction& instruction = chunk_->code.back();
  std::ranges::transform(more, std::ranges::find(instruction.inputs, nullptr), &Operand::input);
  set_last(both);
  return true;
}

void Compiler::save_variables() {
  for (Operand& operand : operands_) {
    // One that has a subject is the target of an assignment, not a value.
    if (operand.kind != Operand::Kind::Variable || operand.subject != nullptr) continue;
    operand = emit(operation<copy>.giving(operand.type), {operand});
  }
}

Compiler::Link Compiler::link_last(Destination to) const {
  return {chunk_->code.size() - 1, to, statement_, address_of(mark_)};
}

void Compiler::emit_jump_table(const std::vector<Destination>& destinations) {
  int way = 0;
  for (const Destination& to : destinations) {
    emit_jump({Vm::always_jump}, to);
    links_.back().branch = branch_here(way++);
  }
  add_passage(branch_here(way));
}

void Compiler::add_passage(Branch branch) {
  if (vm_.probes_) chunk_->passages.push_back({branch, chunk_->code.size()});
}

void Compiler::emit_jump(const Operation& operation, Destination to, std::initializer_list<Operand> inputs) {
  emit(operation, inputs);
  links_.push_back(link_last(to));
}

void Compiler::emit_goto(Destination to) { emit_jump({.handler = Vm::always_jump, .transfers = true}, to); }

void Compiler::jump(Destination to) {
  if (!fuse_with_branch(to)) emit_goto(to);
}

void Compiler::jump_unless(const Operand& condition, const Comparison& is_true, Position to) {
  const Comparison* test = condition.comparison;
  if (test == nullptr || !made_last(condition)) {
    test = &is_true;
    emit(is_true.value, {condition});
  }
  set_last(test->jump_if_false);
  links_.push_back(link_last(to));
  links_.back().branch = branch_here(Branch::if_false);
  add_passage(branch_here(Branch::if_true));
  last_branch_ = test;
}

// IF ... THEN GOTO is one instruction: the branch round the jump is turned into the jump itself.
bool Compiler::fuse_with_branch(Destination to) {
  if (last_branch_ == nullptr) return false;
  Instruction& branch = chunk_->code.back();
  set_last(std::exchange(last_branch_, nullptr)->jump_if_true);
  branch.departure = std::exchange(elapsed_, arrival_) + std::exchange(jump_cost_, 0);
  const Link round = std::exchange(links_.back(), link_last(to));
  diversion_ = std::get<Position>(round.to);
  if (vm_.probes_) links_.back().branch = std::exchange(chunk_->passages.back().branch, round.branch.value());
  reachable_ = false;
  // The jump has no code of its own now.
  drop_starts(chunk_->statements, chunk_->code.size());
  drop_starts(chunk_->announced, chunk_->code.size());
  return true;
}

void Compiler::add_stubs() {
  std::vector<Instruction>& code = chunk_->code;
  code.reserve(code.size() + links_.size());
  for (const Link& link : links_) {
    Instruction& owner = code[link.instruction];
    Instruction& stub = code.emplace_back(owner);
    const auto* line = std::get_if<LineNumber>(&link.to);
    stub.run = line != nullptr ? Vm::link_line : Vm::link_position;
    stub.inputs[0] = (line != nullptr ? constant(line->number) : constant(std::get<Position>(link.to))).input;
    stub.inputs[1] =
        vm_.probes_ && link.branch ? &chunk_->cells.emplace_back(Cell::of(*link.branch)) : nullptr;
    stub.statement = link.statement;
    stub.mark = link.mark;
    stub.arrival = stub.departure;
    stub.target = &owner;
    owner.target = &stub;
  }
}

}  // namespace typein::vm

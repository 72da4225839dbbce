#include "dialect/zx/runtime.hpp"

#include <algorithm>
#include <functional>

#include "base/bytes.hpp"
#include "dialect/zx/typed_text.hpp"

namespace typein::zx {
namespace {

constexpr std::size_t most_formulas = 1024;
/// What a nested expression takes of the machine's stack, which is what ends a runaway recursion.
constexpr unsigned nesting_size = 16;

std::optional<Address> offset_in(std::string_view area, String string) {
  const std::less<const char*> before;
  if (before(string.data(), area.data()) || before(area.data() + area.size(), string.data()))
    return std::nullopt;
  return string.data() - area.data();
}

}  // namespace

// ---- Strings ----

String Runtime::make_string(std::string_view codes) {
  const String string = allocate(codes.size());
  std::ranges::copy(codes, string.data());
  return string;
}

Address Runtime::original_address_of(String string) const {
  if (const auto address = offset_in(memory.text(0, 0xFFFF), string)) return *address;
  return areas.worksp.get() + offset_in(allocated_strings(), string).value_or(0);
}

Address Runtime::address_of(String string) {
  if (const auto address = offset_in(memory.text(0, 0xFFFF), string)) return *address;
  const Address address = areas.reserve_workspace(string.size());
  memory.set_text(address, string.text());
  return address;
}

// ---- Formulas ----

Cell Runtime::evaluate(const Formula& formula, Type type) {
  struct Nested {
    unsigned& depth;
    ~Nested() { --depth; }
  };
  Cell value = formula.constant;
  if (formula.code) {
    if (nesting_ == 0) outermost_ = current->statement;
    const Nested nested{++nesting_};
    areas.require_room(nesting_ * nesting_size);
    value = Vm::evaluate(*formula.code);
  }
  if (formula.type != type) throw BasicError{Fault::Syntax};
  return value;
}

Cell Runtime::evaluate_text(std::string_view codes, Type type, Address scope) {
  if (formulas_.size() >= most_formulas) formulas_.clear();
  std::shared_ptr<Formula>& cached = formulas_[word_bytes(scope).append(codes)];
  if (!cached) cached = compile_formula(*this, codes);
  const std::shared_ptr<Formula> formula = cached;
  if (formula->type != type) throw BasicError{Fault::Syntax};
  const Cell value = evaluate(*formula, type);
  return type == Type::String ? Cell::of(make_string(value.as<String>().text())) : value;
}

// ---- Keeping in step with the 64K ----

void Runtime::program_changed() {
  program.reindex();
  variables.reload();
  invalidate();
}

void Runtime::forget_code() {
  variables.forget_code();
  returns_.fill({});
  formulas_.clear();
}

}  // namespace typein::zx

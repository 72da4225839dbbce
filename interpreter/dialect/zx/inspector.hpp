#pragma once

#include <functional>
#include <string>
#include <tuple>
#include <vector>

#include "dialect/inspector.hpp"
#include "dialect/zx/runtime.hpp"

namespace typein::zx {

/// All that the debugger asks which does not depend on the machine.
class Inspector : public debugger::Inspector {
 public:
  explicit Inspector(Runtime& basic) : memory_(basic.memory), basic_(basic) {}

  vm::Vm& vm() override { return basic_; }
  Memory& memory() override { return memory_; }

  std::vector<std::string> keywords() const override;
  debugger::StatementKind classify(vm::Position position) const override;
  std::optional<debugger::Excerpt> excerpt(std::uint16_t number, Address address) const override;
  std::vector<debugger::Fork> forks(std::uint16_t number) const override;

  std::vector<debugger::Variable> variables() override;
  std::optional<std::string> value(std::string_view text, std::span<const int> subscripts) override;
  std::vector<std::string> frames() override;
  int subroutine_depth() override;
  void flush() override { basic_.variables.flush(); }
  void absorb_writes() override { basic_.absorb_writes(); }

  void check_condition(std::string_view condition) override;
  bool holds(std::string_view condition) override;

  void unpause() override {}

 protected:
  /// What must stay as it is for a statement to go on.
  using Footing = std::tuple<Address, Address, Address, std::string>;
  Footing footing_of(vm::Position statement) const;
  /// Of the strings and arrays, which an unfinished statement may be pointing into.
  std::vector<Address> record_addresses() const;
  /// Whether none of those has moved or gone.
  bool records_stay(const std::vector<Address>& before) const;

  /// Throws BadCondition if an expression could change the run. `caller` is the function that it defines, if
  /// any. `on_call` gets the letter of each function that it calls.
  void refuse_effects(Cursor at, Cursor end, const std::string& caller,
                      const std::function<void(char)>& on_call) const;
  virtual void refuse_effects_of(const LooseText& condition) const {
    refuse_effects(condition.begin(), condition.end(), "", nullptr);
  }
  /// Puts back whatever the code changes outside the 64K and the strings.
  virtual Cell try_out(vm::Chunk& code) { return basic_.evaluate_aside(code); }

  Memory& memory_;

 private:
  std::string spelled(std::string_view name) const;
  std::vector<int> extents(const Slot& array) const;
  LooseText text_of_condition(std::string_view condition) const;
  std::unique_ptr<vm::Chunk> compile_condition(const LooseText& text) const;

  Runtime& basic_;
  const Profile& profile_ = basic_.profile;
};

}  // namespace typein::zx

#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "dialect/sinclair/runtime.hpp"
#include "machine/spectrum/rom_stack.hpp"

namespace typein::sinclair {

/// The work that a snapshot interrupted.
class Suspended {
 public:
  /// Puts the snapshot in the machine. Throws FileError.
  Suspended(Runtime& basic, std::string name, std::string_view bytes);

  /// Throws FileError if there is no BASIC to list or to add to.
  void require_program() const;
  /// Finishes any machine code that was running, and gives where BASIC goes on. Throws as a statement does.
  vm::Position resume();

 private:
  void take_up();
  void read_machine();
  void write_machine();
  void run_code();
  vm::Position start_program();
  vm::Position go_on(spectrum::Progress progress);
  vm::Position finish_statement(vm::Position position, Address reached);
  void note(const std::string& text) const;

  Runtime* basic_;
  std::string name_;
  std::unique_ptr<spectrum::SavedState> state_;
  std::optional<spectrum::Progress> progress_;  ///< Nothing while machine code has the processor.
  std::string loss_;                            ///< What of the interrupted work cannot be gone on with.
};

}  // namespace typein::sinclair

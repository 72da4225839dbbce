#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include "dialect/zx/runtime.hpp"

namespace typein::zx {

/// Writes the program as a listing, and keeps the comments of the file that it came from. A new
/// file starts with `heading`.
void save_text_file(Runtime& basic, const Storage::Path& path, std::optional<unsigned> start_line,
                    std::string_view heading = {});

/// A machine of its own with a listing typed into it, so that a failure leaves the program as it was. Gives
/// the listing's header too. Throws Fault::TapeError.
template <class Own>
std::pair<std::unique_ptr<Own>, ProgramHeader> type_in(Own& basic, const Storage::Path& path) {
  const Environment& environment = basic.environment;
  auto [lines, header] = environment.read_text(path.lexically_normal(), environment.storage.read(path));
  auto other = std::make_unique<Own>(environment);
  if (const std::optional<Diagnostic> failure = other->sources.add(lines).diagnostic) {
    environment.console.note(to_text(*failure));
    throw BasicError{Fault::TapeError};
  }
  if (!header.variables.empty()) other->variables.merge(header.variables);
  basic.sources.adopt(other->sources);
  return {std::move(other), std::move(header)};
}

}  // namespace typein::zx

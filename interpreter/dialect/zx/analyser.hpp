#pragma once

#include <memory>

#include "dialect/analyser.hpp"
#include "dialect/zx/runtime.hpp"

namespace typein::zx {

using MakeRuntime = std::unique_ptr<Runtime> (*)(const Environment& environment);
std::unique_ptr<check::Analyser> make_analyser(MakeRuntime make);

/// For a dialect's row in the registry.
template <class Own>
std::unique_ptr<check::Analyser> analyser_of() {
  return make_analyser([](const Environment& environment) -> std::unique_ptr<Runtime> {
    return std::make_unique<Own>(environment);
  });
}

}  // namespace typein::zx

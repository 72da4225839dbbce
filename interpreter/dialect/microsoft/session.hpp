#pragma once

#include <memory>

#include "dialect/basic.hpp"
#include "dialect/microsoft/profile.hpp"

namespace typein::microsoft {

/// A profile at its first prompt.
std::unique_ptr<Basic> switch_on(const Profile& profile, const Environment& environment);

template <const Profile& profile>
std::unique_ptr<Basic> switch_on(const Environment& environment) {
  return switch_on(profile, environment);
}

}  // namespace typein::microsoft

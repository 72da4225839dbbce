#pragma once

#include <memory>

#include "dialect/analyser.hpp"
#include "dialect/dialect.hpp"
#include "dialect/microsoft/vocabulary.hpp"

namespace typein::microsoft {

/// A profile at its first prompt.
std::unique_ptr<Interpreter> switch_on(const Profile& profile, const Environment& environment);

template <const Profile& profile>
std::unique_ptr<Interpreter> switch_on(const Environment& environment) {
  return switch_on(profile, environment);
}

std::unique_ptr<check::Analyser> analyser(const Profile& profile);

template <const Profile& profile>
std::unique_ptr<check::Analyser> analyser() {
  return analyser(profile);
}

template <const Profile& profile>
std::vector<Help> help() {
  return profile.vocabulary().help;
}

std::unique_ptr<debugger::Inspector> inspect(Runtime& basic);

}  // namespace typein::microsoft

// The kitty keyboard protocol, in which a terminal reports each key as it goes down, repeats and comes up.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace typein {

struct KeyReport {
  enum class Event : std::uint8_t { Press = 1, Repeat, Release };

  Event event;
  std::string id;    ///< The same in each report of this key, whatever is held with it.
  std::string name;  ///< For HeldKeys. Empty for a key that no machine has.
  std::string text;  ///< What the terminal would have sent without the protocol.
};

/// For a whole control sequence. Nothing if it is not about a key.
std::optional<KeyReport> parse_key_report(std::string_view sequence);

}  // namespace typein

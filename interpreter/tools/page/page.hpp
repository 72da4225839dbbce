// A game as one HTML file: the player, which scripts/web builds, with the game's files in it.
#pragma once

#include <string>
#include <string_view>

#include "tools/page/game.hpp"

namespace typein {

bool is_named_as_page(std::string_view name);
/// Whether fill_player() made it.
bool is_written_page(std::string_view bytes);

/// Throws FileError if the player has no place for a game, or if the page would be too large to share.
std::string fill_player(std::string player, const Game& game);

}  // namespace typein

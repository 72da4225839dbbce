#include "tools/page/page.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/archive/iterators/base64_from_binary.hpp>
#include <boost/archive/iterators/transform_width.hpp>

#include "base/text.hpp"
#include "base/visible.hpp"

namespace typein {
namespace {

constexpr std::size_t megabyte = 1'000'000;
constexpr std::size_t largest_page = 6 * megabyte;

// web/src/player/player.html has these.
constexpr std::string_view generator_tag = R"(<meta name="generator" content="typein")";
constexpr std::string_view place_for_game = "{{game}}";

/// Without the padding, which a browser does not need.
std::string to_base64(std::string_view bytes) {
  namespace iterators = boost::archive::iterators;
  using Encoder = iterators::base64_from_binary<iterators::transform_width<const char*, 6, 8>>;
  return {Encoder(bytes.data()), Encoder(bytes.data() + bytes.size())};
}

/// It has no `<`, so nothing in it can end the element that holds it.
std::string json_string(std::string_view text) {
  std::string json = "\"";
  for (const char c : visible(text)) {
    const bool is_special = c == '"' || c == '\\' || c == '<';
    json += is_special ? fmt::format("\\u{:04X}", int{c}) : std::string{c};
  }
  return json + '"';
}

std::string json_file(const Member& file) {
  return fmt::format(R"({{"name":{},"base64":"{}"}})", json_string(file.name), to_base64(file.bytes));
}

template <class Item, class Write>
std::string json_array(const std::vector<Item>& items, Write write) {
  std::vector<std::string> parts(items.size());
  std::ranges::transform(items, parts.begin(), write);
  return fmt::format("[{}]", fmt::join(parts, ","));
}

/// As web/src/player/game.ts reads it.
std::string json_game(const Game& game) {
  return fmt::format(
      R"({{"title":{},"dialect":{},"program":{},"programNumber":{},"overlays":{},"code":{},"files":{}}})",
      json_string(game.title), json_string(game.dialect), json_string(game.program), game.program_number,
      json_array(game.overlays, json_string), json_array(game.code, json_string),
      json_array(game.files, json_file));
}

}  // namespace

bool is_named_as_page(std::string_view name) { return is_listed(extension_of(name), " .HTML .HTM "); }

bool is_written_page(std::string_view bytes) {
  return bytes.substr(0, bytes.find("<title>")).find(generator_tag) != npos;
}

std::string fill_player(std::string player, const Game& game) {
  const std::size_t place = player.find(place_for_game);
  if (place == npos)
    throw FileError("player.html has no place for a game; run scripts/web to build it again");
  player.replace(place, place_for_game.size(), json_game(game));
  if (player.size() < largest_page) return player;
  const Member& largest =
      *std::ranges::max_element(game.files, {}, [](const Member& file) { return file.bytes.size(); });
  throw FileError(fmt::format("the page would have {:.1f} MB, and must have under {}; its largest file is {}",
                              static_cast<double>(player.size()) / megabyte, largest_page / megabyte,
                              largest.name));
}

}  // namespace typein

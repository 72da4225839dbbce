#include "web/values.hpp"

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/visible.hpp"

namespace typein::web {
namespace {

std::uint32_t number_of(Rgb colour) { return colour.red << 16 | colour.green << 8 | colour.blue; }

Value pixels_to_js(const Frame::Pixels& pixels) {
  std::vector<std::uint8_t> rgba(4 * pixels.entries.size(), 0xFF);
  for (std::size_t i = 0; i < pixels.entries.size(); ++i) {
    const Rgb colour = pixels.palette[pixels.entries[i]];
    rgba[4 * i] = colour.red;
    rgba[4 * i + 1] = colour.green;
    rgba[4 * i + 2] = colour.blue;
  }
  return object({{"width", Value(pixels.width)},
                 {"height", Value(pixels.height)},
                 {"tallness", Value(pixels.tallness)},
                 {"rgba", typed_array<std::uint8_t>("Uint8ClampedArray", rgba)}});
}

}  // namespace

Value object(std::initializer_list<std::pair<const char*, Value>> properties) {
  Value result = Value::object();
  for (const auto& [name, value] : properties) result.set(name, value);
  return result;
}

Value to_js(std::string_view text) { return Value(std::string(text)); }

Value to_js(const Frame& frame) {
  const Value rows = Value::array();
  std::vector<std::uint32_t> inks;
  std::vector<std::uint32_t> papers;
  for (const Frame::Row& row : frame.rows) {
    std::string text;
    for (const Frame::Cell& cell : row) {
      text += cell.glyph;
      inks.push_back(number_of(cell.ink));
      papers.push_back(number_of(cell.paper));
    }
    rows.call<void>("push", text);
  }
  return object({{"columns", Value(frame.rows.front().size())},
                 {"rows", rows},
                 {"inks", typed_array<std::uint32_t>("Uint32Array", inks)},
                 {"papers", typed_array<std::uint32_t>("Uint32Array", papers)},
                 {"border", Value(number_of(frame.border))},
                 {"pixels", frame.pixels ? pixels_to_js(*frame.pixels) : Value::undefined()}});
}

Value message_to_js(std::string_view message) { return Value(visible(message, "\n")); }

Value bytes_to_js(std::string_view bytes) { return typed_array<char>("Uint8Array", bytes); }

std::vector<std::string> strings_from(const Value& array) {
  return array.isUndefined() ? std::vector<std::string>() : emscripten::vecFromJSArray<std::string>(array);
}

Setup setup_from(const Value& setup) {
  Setup result;
  result.dialect = property<std::string>(setup, "dialect");
  result.program = property<std::string>(setup, "program");
  result.program_number = property(setup, "programNumber", 1U);
  result.encoding = property<std::string>(setup, "encoding");
  result.overlays = strings_from(setup["overlays"]);
  result.code = strings_from(setup["code"]);
  if (!result.dialect.empty() && find_dialect(result.dialect) == nullptr)
    throw FileError("no dialect is called " + result.dialect);
  return result;
}

Value attempt(const std::function<Value()>& work) {
  try {
    return object({{"value", work()}});
  } catch (const std::bad_alloc&) {
    return object({{"error", to_js("typein: there is not enough memory")}});
  } catch (const std::exception& error) {
    return object({{"error", message_to_js(to_text({error.what()}))}});
  }
}

}  // namespace typein::web

// Between typein's types and JavaScript's, as web/src/engine/interpreter.d.ts declares them.
#pragma once

#include <emscripten/val.h>

#include <functional>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "host/frame.hpp"
#include "import/loader.hpp"

namespace typein::web {

using Value = emscripten::val;

Value object(std::initializer_list<std::pair<const char*, Value>> properties);
/// The text must be well-formed UTF-8.
Value to_js(std::string_view text);
Value to_js(const Frame& frame);
/// typein's own words, which may quote anything.
Value message_to_js(std::string_view message);
Value bytes_to_js(std::string_view bytes);

/// A copy, in the typed array of that name.
template <class Number>
Value typed_array(const char* type, std::span<const Number> numbers) {
  return Value::global(type).new_(emscripten::typed_memory_view(numbers.size(), numbers.data()));
}

/// The fallback is for a property that is undefined.
template <class Type>
Type property(const Value& object, const char* name, Type fallback = {}) {
  const Value value = object[name];
  return value.isUndefined() ? fallback : value.as<Type>();
}

std::vector<std::string> strings_from(const Value& array);
/// Its files must be in the working folder.
Setup setup_from(const Value& setup);

/// `{value}`, or `{error}` with the message that the command line would print.
Value attempt(const std::function<Value()>& work);

}  // namespace typein::web

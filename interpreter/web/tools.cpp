// The Tools of web/src/engine/api.ts. Offsets here count bytes.
#include <emscripten/bind.h>

#include <filesystem>

#include "base/text.hpp"
#include "dialect/inspector.hpp"
#include "host/files.hpp"
#include "import/text.hpp"
#include "tools/convert.hpp"
#include "tools/editor/document.hpp"
#include "tools/identify.hpp"
#include "tools/list.hpp"
#include "web/memory_folder.hpp"
#include "web/values.hpp"

namespace typein::web {
namespace {

class NoteTaker final : public QuietConsole {
 public:
  void note(std::string_view message) override { notes_.call<void>("push", message_to_js(message)); }
  Value result(const Value& value) const { return object({{"value", value}, {"notes", notes_}}); }

 private:
  const Value notes_ = Value::array();
};

Value describe_dialects(const Value& /*request*/) {
  Value all = Value::array();
  for (const Dialect& dialect : dialects()) {
    const SpareMachine machine(dialect);
    const Value keywords = Value::array();
    for (const std::string& word : machine.basic->inspector()->keywords()) {
      if (!word.empty() && is_letter(word.front())) keywords.call<void>("push", word);
    }
    all.call<void>("push", object({{"name", to_js(dialect.name)},
                                   {"title", to_js(dialect.title)},
                                   {"keywords", keywords},
                                   {"extension", to_js(dialect.saved_extension)}}));
  }
  return all;
}

editor::Document document_from(const Value& request) {
  return {request["name"].as<std::string>(), request["text"].as<std::string>(), setup_from(request).dialect};
}

Value span_to_js(Span span) { return object({{"from", Value(span.begin)}, {"to", Value(span.end)}}); }

Value check_text(const Value& request) {
  const editor::Document document = document_from(request);
  const Value findings = Value::array();
  for (const editor::Finding& finding : document.findings()) {
    Value entry = span_to_js(finding.span);
    entry.set("message", message_to_js(finding.message));
    entry.set("isError", finding.is_error);
    findings.call<void>("push", entry);
  }
  return object({{"dialect", to_js(document.settled_dialect())}, {"findings", findings}});
}

Value explain(const Value& request) {
  const auto explanation = document_from(request).explanation(request["offset"].as<std::size_t>());
  if (!explanation) return Value::null();
  Value entry = span_to_js(explanation->span);
  entry.set("text", explanation->text);
  return entry;
}

Value decode(const Value& request) {
  const auto name = request["name"].as<std::string>();
  return Value(decode_all(name, read_file(name), property<std::string>(request, "encoding")));
}

Value identify(const Value& request) {
  NoteTaker console;
  const auto [dialect, format, reason] = identify_file(setup_from(request), console);
  return console.result(object({{"dialect", to_js(dialect != nullptr ? dialect->name : "")},
                                {"format", message_to_js(format)},
                                {"reason", message_to_js(reason)}}));
}

Value list(const Value& request) {
  NoteTaker console;
  return console.result(Value(list_program(setup_from(request), console, Layout::File)));
}

Value convert_files(const Value& request) {
  Setup setup = setup_from(request);
  Conversion conversion;
  conversion.output = request["output"].as<std::string>();
  conversion.tokenised = property<bool>(request, "tokenised");
  if (!setup.program.empty()) conversion.inputs.push_back(setup.program);
  if (extension_of(conversion.output) == ".HTML") {
    conversion.player = property<std::string>(request, "player");
    conversion.data_files = strings_from(request["dataFiles"]);
  } else {
    std::ranges::move(std::exchange(setup.code, {}), std::back_inserter(conversion.inputs));
  }
  if (conversion.inputs.empty()) throw FileError("there is nothing to convert");
  // A download replaces nothing, so it may have the name of an input.
  if (std::filesystem::exists(conversion.output))
    conversion.output.insert(0, std::string(saved_folder) + '/');
  NoteTaker console;
  return console.result(bytes_to_js(convert(conversion, setup, console)));
}

template <Value (*tool)(const Value&)>
Value attempted(const Value& request) {
  return attempt([&] { return tool(request); });
}

}  // namespace

EMSCRIPTEN_BINDINGS(tools) {
  emscripten::function("dialects", attempted<describe_dialects>);
  emscripten::function("check", attempted<check_text>);
  emscripten::function("explain", attempted<explain>);
  emscripten::function("decode", attempted<decode>);
  emscripten::function("identify", attempted<identify>);
  emscripten::function("list", attempted<list>);
  emscripten::function("convert", attempted<convert_files>);
}

}  // namespace typein::web

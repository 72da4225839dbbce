#include "cli/lsp/server.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "base/visible.hpp"
#include "cli/lsp/positions.hpp"
#include "cli/lsp/workspace.hpp"

namespace typein::lsp {
namespace {

using Json = nlohmann::json;

constexpr std::string_view action_kind = "refactor.rewrite";
/// Shows its argument, for an editor that cannot say why an action is disabled.
constexpr std::string_view explaining_command = "typein.explain";

struct ProtocolError : std::runtime_error {
  ProtocolError(ErrorCode kind, const std::string& why) : std::runtime_error(why), code(kind) {}
  ErrorCode code;
};

/// Null if it is absent. A message is never copied, since a copy recurses as deep as the message nests.
const Json& member(const Json& object, std::initializer_list<const char*> path) {
  static const Json absent;
  const Json* value = &object;
  for (const char* name : path) value = value->contains(name) ? &value->at(name) : &absent;
  return *value;
}

std::size_t whole_number(const Json& value, std::string_view what, std::size_t lowest = 0,
                         std::size_t highest = npos) {
  if (!value.is_number_unsigned() || value.get<std::size_t>() < lowest || value.get<std::size_t>() > highest)
    throw std::invalid_argument(fmt::format("{} is not a whole number in its range", what));
  return value.get<std::size_t>();
}

std::string uri_in(const Json& params) { return params.at("textDocument").at("uri").get<std::string>(); }

std::size_t offset_in(const Positions& positions, const Json& position) {
  return positions.offset_of(
      {whole_number(position.at("line"), "line"), whole_number(position.at("character"), "character")});
}

Json range_of(const Positions& positions, Span span) {
  const auto position = [&](std::size_t offset) {
    const auto [line, character] = positions.position_of(offset);
    return Json{{"line", line}, {"character", character}};
  };
  return {{"start", position(span.begin)}, {"end", position(span.end)}};
}

Json edit_of(const Positions& positions, Span span, const std::string& text) {
  return {{"range", range_of(positions, span)}, {"newText", text}};
}

int item_kind(editor::Completion::Kind kind) {
  using enum editor::Completion::Kind;
  switch (kind) {
    case Function: return 3;
    case Variable: return 6;
    case Line: return 18;
    default: return 14;
  }
}

}  // namespace

class Server::Methods {
 public:
  enum class Phase : std::uint8_t { Starting, Serving, ShutDown };

  Methods(std::string dialect, Sender send) : send_(std::move(send)) {
    workspace_.dialect = std::move(dialect);
  }

  void receive(std::string_view text) {
    // Asking first costs little, and builds no tree for a million brackets that are never closed.
    if (!Json::accept(text)) return fail(nullptr, ErrorCode::ParseError, "the message is not JSON");
    const Json message = Json::parse(text);
    const Json& id = member(message, {"id"});
    const Json& method = member(message, {"method"});
    const Json& params = member(message, {"params"});
    const bool is_request = id.is_string() || id.is_number_integer();
    // The server asks nothing, so it awaits no response.
    if (method.is_null() && (message.contains("result") || message.contains("error"))) return;
    if (member(message, {"jsonrpc"}) != "2.0" || !method.is_string() ||
        (message.contains("id") && !is_request) || !(params.is_null() || params.is_structured()))
      return fail(is_request ? id : Json(), ErrorCode::InvalidRequest,
                  "the message is no request of JSON-RPC 2.0");

    const auto report = [&](ErrorCode code, const std::exception& error) {
      is_request ? fail(id, code, error.what())
                 : tell(fmt::format("{}: {}", method.get<std::string>(), error.what()));
    };
    try {
      if (!is_request) return take(method.get<std::string>(), params);
      send({{"id", id}, {"result", answer(method.get<std::string>(), params)}});
    } catch (const ProtocolError& error) {
      report(error.code, error);
    } catch (const Json::exception& error) {
      report(ErrorCode::InvalidParams, error);
    } catch (const std::invalid_argument& error) {
      report(ErrorCode::InvalidParams, error);
    } catch (const std::exception& error) {
      report(ErrorCode::InternalError, error);
    }
  }

  void fail(const Json& id, ErrorCode code, std::string_view why) {
    send({{"id", id}, {"error", {{"code", code}, {"message", visible(why)}}}});
  }

  Phase phase = Phase::Starting;
  bool has_exited = false;

 private:
  /// What a request about a place in a text needs.
  struct Query {
    std::string uri;
    editor::Document& document;
    Positions positions;
    std::size_t offset;

    Json location(Span span) const { return {{"uri", uri}, {"range", range_of(positions, span)}}; }
  };

  void send(Json message) {
    message["jsonrpc"] = "2.0";
    send_(message.dump(-1, ' ', false, Json::error_handler_t::replace));
  }
  void notify(const char* method, Json params) { send({{"method", method}, {"params", std::move(params)}}); }
  void tell(std::string_view warning) {
    notify("window/showMessage", {{"type", 2}, {"message", visible(warning)}});
  }

  // ---- Requests ----

  Json answer(const std::string& method, const Json& params) {
    if (phase == Phase::Starting) {
      if (method == "initialize") return initialize(params);
      throw ProtocolError(ErrorCode::ServerNotInitialized, "initialize must come first");
    }
    if (phase == Phase::ShutDown)
      throw ProtocolError(ErrorCode::InvalidRequest, "the server has been shut down");
    if (method == "initialize")
      throw ProtocolError(ErrorCode::InvalidRequest, "initialize may come only once");
    if (method == "textDocument/hover") return hover(query(params));
    if (method == "textDocument/definition") return definition(query(params));
    if (method == "textDocument/references")
      return references(query(params), member(params, {"context", "includeDeclaration"}) != false);
    if (method == "textDocument/completion") return completion(query(params));
    if (method == "textDocument/codeAction") return code_actions(params);
    if (method == "workspace/executeCommand") {
      if (params.at("command") != explaining_command) throw std::invalid_argument("there is no such command");
      tell(params.at("arguments").at(0).get<std::string>());
    } else if (method == "shutdown") {
      phase = Phase::ShutDown;
    } else {
      throw ProtocolError(ErrorCode::MethodNotFound, "there is no method " + method);
    }
    return nullptr;
  }

  Json initialize(const Json& params) {
    if (params.is_array()) throw std::invalid_argument("params must be an object");
    const Json& options = member(params, {"initializationOptions"});
    Numbering numbering;
    if (const Json& start = member(options, {"renumber", "start"}); !start.is_null())
      numbering.start = whole_number(start, "start", 0, Numbering::largest);
    if (const Json& step = member(options, {"renumber", "step"}); !step.is_null())
      numbering.step = whole_number(step, "step", 1, Numbering::largest);
    if (const Json& dialect = member(options, {"dialect"}); !dialect.is_null()) {
      const auto name = dialect.get<std::string>();
      if (find_dialect(name) == nullptr) throw std::invalid_argument("no dialect is called " + name);
      workspace_.dialect = name;
    }
    numbering_ = numbering;
    shows_disabled_ =
        member(params, {"capabilities", "textDocument", "codeAction", "disabledSupport"}) == true;
    phase = Phase::Serving;
    constexpr int incremental = 2;
    return {{"serverInfo", {{"name", "typein"}, {"version", TYPEIN_VERSION}}},
            {"capabilities",
             {{"positionEncoding", "utf-16"},
              {"textDocumentSync", {{"openClose", true}, {"change", incremental}, {"save", true}}},
              {"hoverProvider", true},
              {"definitionProvider", true},
              {"referencesProvider", true},
              {"completionProvider", Json::object()},
              {"codeActionProvider", {{"codeActionKinds", Json::array({action_kind})}}},
              {"executeCommandProvider", {{"commands", Json::array({explaining_command})}}}}}};
  }

  Query query(const Json& params) {
    const std::string uri = uri_in(params);
    Positions positions(workspace_.text(uri));
    const std::size_t offset = offset_in(positions, params.at("position"));
    return {uri, workspace_.document(uri), std::move(positions), offset};
  }

  static Json hover(const Query& query) {
    const std::optional<editor::Explanation> found = query.document.explanation(query.offset);
    if (!found) return nullptr;
    return {{"contents", {{"kind", "plaintext"}, {"value", found->text}}},
            {"range", range_of(query.positions, found->span)}};
  }

  static Json definition(const Query& query) {
    const std::optional<Span> span = query.document.definition(query.offset);
    return span ? query.location(*span) : Json();
  }

  static Json references(const Query& query, bool with_definition) {
    constexpr std::size_t most_locations = 10'000;
    std::vector<Span> spans = query.document.references(query.offset, with_definition);
    spans.resize(std::min(spans.size(), most_locations));
    Json locations = Json::array();
    for (const Span span : spans) locations.push_back(query.location(span));
    return locations;
  }

  static Json completion(const Query& query) {
    constexpr std::size_t most_items = 10'000;
    Json items = Json::array();
    for (const auto& [kind, span, text, detail] : query.document.completions(query.offset)) {
      if (items.size() == most_items) break;
      items.push_back({{"label", text},
                       {"kind", item_kind(kind)},
                       {"detail", detail},
                       {"textEdit", edit_of(query.positions, span, text)}});
    }
    return items;
  }

  Json code_actions(const Json& params) {
    const std::string uri = uri_in(params);
    const editor::Document& document = workspace_.document(uri);
    const Json& only = member(params, {"context", "only"});
    const auto covers = [](const Json& kind) { return kind == "refactor" || kind == action_kind; };
    if (only.is_array() && std::none_of(only.begin(), only.end(), covers)) return Json::array();

    Json action{{"title", fmt::format("Renumber from {} in steps of {}", numbering_.start, numbering_.step)},
                {"kind", action_kind}};
    try {
      const Positions positions(workspace_.text(uri));
      Json edits = Json::array();
      for (const auto& [span, text] : document.renumbering(numbering_))
        edits.push_back(edit_of(positions, span, text));
      if (edits.empty()) return edits;
      action["edit"]["changes"][uri] = std::move(edits);
    } catch (const CannotRenumber& refusal) {
      const std::optional<SourceLine>& line = refusal.obstacles.front().line;
      disable(action, (line ? fmt::format("{}:{}: ", line->file.path(), line->row) : "") + refusal.what());
    } catch (const FileError& error) {
      disable(action, error.what());
    }
    return Json::array({std::move(action)});
  }

  void disable(Json& action, std::string_view why) const {
    if (shows_disabled_) {
      action["disabled"]["reason"] = visible(why);
    } else {
      action["command"] = {{"title", "Say why not"},
                           {"command", explaining_command},
                           {"arguments", Json::array({visible(why)})}};
    }
  }

  // ---- Notifications. Those that are unknown, too early or too late are ignored. ----

  void take(const std::string& method, const Json& params) {
    has_exited = method == "exit";
    if (phase != Phase::Serving) return;
    if (method == "textDocument/didOpen") {
      workspace_.open(uri_in(params), params.at("textDocument").at("text").get<std::string>());
    } else if (method == "textDocument/didChange") {
      workspace_.change(uri_in(params),
                        changed(workspace_.text(uri_in(params)), params.at("contentChanges")));
    } else if (method == "textDocument/didSave") {
      workspace_.reconsider(uri_in(params));
    } else if (method == "textDocument/didClose") {
      workspace_.close(uri_in(params));
      return notify("textDocument/publishDiagnostics",
                    {{"uri", uri_in(params)}, {"diagnostics", Json::array()}});
    } else {
      return;
    }
    publish_findings(uri_in(params), member(params, {"textDocument", "version"}));
  }

  static std::string changed(std::string text, const Json& changes) {
    for (const Json& change : changes.get_ref<const Json::array_t&>()) {
      Span span{0, text.size()};
      if (const Json& range = member(change, {"range"}); !range.is_null()) {
        const Positions positions(text);
        span = {offset_in(positions, range.at("start")), offset_in(positions, range.at("end"))};
      }
      if (span.end < span.begin) throw std::invalid_argument("a range ends before it starts");
      text.replace(span.begin, span.end - span.begin, change.at("text").get_ref<const std::string&>());
    }
    return text;
  }

  void publish_findings(const std::string& uri, const Json& version) {
    const Positions positions(workspace_.text(uri));
    Json diagnostics = Json::array();
    for (const auto& [span, message, is_error] : workspace_.findings(uri)) {
      diagnostics.push_back({{"range", range_of(positions, span)},
                             {"severity", is_error ? 1 : 2},
                             {"source", "typein"},
                             {"message", message}});
    }
    Json params{{"uri", uri}, {"diagnostics", std::move(diagnostics)}};
    if (version.is_number_integer()) params["version"] = version;
    notify("textDocument/publishDiagnostics", std::move(params));
  }

  Sender send_;
  Workspace workspace_;
  Numbering numbering_;
  bool shows_disabled_ = false;
};

Server::Server(std::string dialect, Sender send)
    : methods_(std::make_unique<Methods>(std::move(dialect), std::move(send))) {}
Server::~Server() = default;

void Server::receive(std::string_view message) { methods_->receive(message); }
void Server::reject(ErrorCode code, std::string_view why) { methods_->fail(nullptr, code, why); }
bool Server::has_exited() const { return methods_->has_exited; }
int Server::exit_status() const { return methods_->phase == Methods::Phase::ShutDown ? 0 : 1; }

}  // namespace typein::lsp

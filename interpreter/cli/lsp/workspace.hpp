// The texts that an editor has open.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/editor/document.hpp"

namespace typein::lsp {

/// Whatever takes a URI throws std::invalid_argument if it is not open, or if a text would pass a limit.
class Workspace {
 public:
  /// For all texts, or empty to choose one for each.
  std::string dialect;

  void open(const std::string& uri, std::string text);
  void change(const std::string& uri, std::string text);
  /// Has its dialect chosen afresh.
  void reconsider(const std::string& uri);
  void close(const std::string& uri);

  const std::string& text(const std::string& uri) { return find(uri).text; }
  /// It lasts until another is asked for, or any text changes.
  editor::Document& document(const std::string& uri);
  /// Those of Z80 source come from the assembler.
  std::vector<editor::Finding> findings(const std::string& uri);

 private:
  struct Text {
    std::string text;
    std::string dialect = {};  ///< As last chosen.
    std::size_t size_when_chosen = 0;
  };

  Text& find(const std::string& uri);
  void require_room(const std::string& uri, std::size_t size) const;

  std::map<std::string, Text> texts_;
  std::optional<editor::Document> latest_;
  std::string latest_uri_;
};

}  // namespace typein::lsp

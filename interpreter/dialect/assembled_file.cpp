#include "dialect/assembled_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "base/text.hpp"
#include "dialect/source.hpp"
#include "host/files.hpp"

namespace typein {

// It takes the directive from anywhere before a comment or a string, and so finds all that pasmo would.
std::optional<Inclusion> inclusion_in(std::string_view row) {
  const std::string code = upper_case(row.substr(0, row.find_first_of(";\"'")));
  for (const std::string_view directive : {"INCLUDE", "INCBIN"}) {
    for (std::size_t at = 0; (at = code.find(directive, at)) != npos; ++at) {
      const std::size_t end = at + directive.size();
      const bool is_in_name = (at > 0 && (is_letter(code[at - 1]) || code[at - 1] == '_')) ||
                              (end < code.size() && (is_alphanumeric(code[end]) || code[end] == '_'));
      if (is_in_name) continue;
      const std::string_view rest = trim(row.substr(end));
      const bool is_quoted = rest.starts_with('"') || rest.starts_with('\'');
      const std::string_view name = is_quoted ? rest.substr(1, rest.find(rest[0], 1) - 1)
                                              : rest.substr(0, rest.find_first_of(" \t\r\v\f"));
      return Inclusion{std::string(name), directive == "INCLUDE"};
    }
  }
  return std::nullopt;
}

Ingredients ingredients_of(const Storage& storage, const Storage::Path& source) {
  Ingredients found{{source}, std::nullopt};
  std::set<Storage::Path> sources{source};
  for (std::vector<Storage::Path> unread{source}; !unread.empty();) {
    std::istringstream rows(storage.read(unread.back()));
    unread.pop_back();
    for (std::string row; std::getline(rows, row);) {
      const std::optional<Inclusion> inclusion = inclusion_in(row);
      if (!inclusion) continue;
      const std::optional<Storage::Path> path = storage.find(inclusion->name, Actor::Program);
      if (!path || inclusion->name.find('\\') != npos ||
          !is_same_file(*path, source.parent_path() / inclusion->name)) {
        if (!found.stranger) found.stranger = inclusion->name;
        continue;
      }
      found.files.insert(*path);
      if (inclusion->is_source && sources.insert(*path).second) unread.push_back(*path);
    }
  }
  return found;
}

std::optional<Code> assemble_unless_built(const Storage& storage, Console& console,
                                          const Storage::Path& source,
                                          const std::optional<Storage::Path>& build, Actor actor) {
  const std::string name = source.lexically_normal();
  if (std::ranges::count(storage.mounted(), source) != 0) {
    if (build) return std::nullopt;
    throw FileError(name + ": unpack it first, for the assembler");
  }
  const auto [files, stranger] = ingredients_of(storage, source);
  const auto outdates_build = [&](const Storage::Path& file) { return storage.is_older(*build, file); };
  if (build && std::ranges::none_of(files, outdates_build)) return std::nullopt;
  if (stranger && actor == Actor::Program) {
    throw FileError(fmt::format("{} includes {}, which is no file beside it; only --load may look elsewhere",
                                name, *stranger));
  }
  try {
    return code_of(assemble(name, Includes::BesideSource), name, console);
  } catch (const NoAssembler& error) {
    if (!build) throw;
    console.note(fmt::format("{}: note: took this, though its source is newer; {}",
                             build->lexically_normal().string(), error.what()));
    return std::nullopt;
  }
}

Code code_of(Assembly assembly, const std::string& name, Console& console) {
  if (!assembly.warnings.empty()) console.note(to_text({assembly.warnings}));
  if (assembly.runs.empty()) throw FileError(name + ": the file holds no code");
  Code code;
  for (auto& [address, bytes] : assembly.runs) code.segments.push_back({address, std::move(bytes)});
  code.labels = std::move(assembly.labels);
  return code;
}

}  // namespace typein

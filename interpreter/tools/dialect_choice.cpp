#include "tools/dialect_choice.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "base/text.hpp"
#include "formats/text.hpp"
#include "tools/check/check.hpp"

namespace typein {
namespace {

constexpr std::size_t npos = std::string_view::npos;
constexpr std::size_t unlimited = std::numeric_limits<std::size_t>::max();

/// From `#!/usr/bin/env -S typein --dialect cbm` or `10 REM dialect: cbm`.
const Dialect* pinned_dialect(std::string_view text) {
  const std::string upper = upper_case(text);
  constexpr std::string_view key = "DIALECT";
  for (std::size_t at = 0; (at = upper.find(key, at)) != npos; at += key.size()) {
    constexpr std::size_t reach = 256;
    std::string_view before = std::string_view(upper).substr(at - std::min(at, reach), std::min(at, reach));
    before.remove_prefix(before.find_last_of("\r\n") + 1);
    if (!before.starts_with("#!") && !bare_code(before).ends_with("REM")) continue;
    const std::string_view rest = trim_front(std::string_view(upper).substr(at + key.size()), " :=");
    const auto* end = std::ranges::find_if(rest, [](char c) { return !is_letter(c) && !is_digit(c); });
    for (const Dialect& dialect : dialects()) {
      if (upper_case(dialect.name) == std::string_view(rest.begin(), end)) return &dialect;
    }
  }
  return nullptr;
}

/// Counts no further than `enough`.
std::size_t count_refused(const Listing& listing, Basic& basic, std::size_t enough) {
  if (listing.lines.empty() && listing.has_text) return unlimited;
  std::size_t refused = listing.left_out.size();
  for (auto line = listing.lines.begin(); line != listing.lines.end() && refused < enough; ++line) {
    if (!leading_number(line->text) || !basic.parses(line->text)) ++refused;
  }
  return refused;
}

/// Whether a line does no more than print strings and jump, which every dialect does alike.
bool is_universal(const SourceLine& line) {
  std::string code = bare_code(trim_front(line.text, " \t0123456789"));
  std::erase_if(code, [](char c) { return c == ' ' || c == '"' || c == ';'; });
  for (std::string_view rest = code; !rest.empty();) {
    const std::string_view statement = rest.substr(0, rest.find(':'));
    rest.remove_prefix(std::min(statement.size() + 1, rest.size()));
    const std::string_view verb = trim_back(statement, "0123456789");
    if (verb != "GOTO" && verb != "GOSUB" && verb != "RETURN" && verb != "REM" && statement != "PRINT")
      return false;
  }
  return true;
}

void note_rivals(Reading& reading, const Environment& environment) {
  if (std::ranges::all_of(reading.listing->lines, is_universal)) return;
  for (const Dialect& rival : dialects()) {
    if (rival.family == reading.dialect->family || &rival < reading.dialect) continue;
    if (count_refused(*reading.listing, *rival.switch_on(environment), 1) != 0) continue;
    reading.listing->changes.add(
        fmt::format("took it for {}, but it may run differently with --dialect {}, which also fits",
                    reading.dialect->title, rival.name));
  }
}

/// A slip such as PRINTT is no error where keywords need no spaces, and so can change the dialect.
void note_slips(Reading& reading, const Environment& environment) {
  constexpr std::size_t few = 3;
  const Dialect& usual = dialects().front();
  if (reading.dialect == &usual || reading.dialect->family != usual.family) return;
  const std::unique_ptr<Basic> basic = usual.switch_on(environment);
  std::vector<SourceLine> refused;
  for (const SourceLine& line : reading.listing->lines) {
    if (!basic->parses(line.text) && reading.basic->parses(line.text)) refused.push_back(line);
    if (refused.size() > few) return;
  }
  reading.chosen_by_slip = !refused.empty() && are_mistyped(usual, refused);
  if (!reading.chosen_by_slip) return;
  const std::string why = fmt::format("took it for {}, which accepts what may be a slip in {}",
                                      reading.dialect->title, usual.title);
  for (const SourceLine& line : refused) reading.listing->changes.add(why, line.row);
}

Reading read_in_best_dialect(const std::string& name, std::string_view text, const Dialect* named,
                             const Environment& environment, Prose prose) {
  const auto read_as = [&](const Dialect& dialect) {
    Reading reading{&dialect, dialect.switch_on(environment)};
    reading.listing = read_listing(name, text, dialect, *reading.basic, prose);
    return reading;
  };
  if (named == nullptr) named = pinned_dialect(text);
  // The start of a huge text tells enough.
  constexpr std::size_t sample_size = std::size_t{1} << 20;
  if (named == nullptr && text.size() > sample_size)
    named = read_in_best_dialect(name, text.substr(0, sample_size), nullptr, environment, prose).dialect;
  if (named != nullptr) return read_as(*named);

  std::vector<const Dialect*> candidates;
  for (const Dialect& dialect : dialects()) candidates.push_back(&dialect);
  const auto unclaimed = std::stable_partition(
      candidates.begin(), candidates.end(),
      [&](const Dialect* dialect) { return dialect->claims != nullptr && dialect->claims(text); });

  std::optional<Reading> best;
  std::size_t fewest = unlimited;
  for (auto candidate = candidates.begin(); candidate != candidates.end() && fewest != 0; ++candidate) {
    Reading reading = read_as(**candidate);
    // A tell-tale sign outweighs a bad line in every ten.
    const std::size_t allowance = candidate < unclaimed ? reading.listing->lines.size() / 10 : 0;
    std::size_t refused =
        count_refused(*reading.listing, *reading.basic, allowance == 0 ? fewest : unlimited);
    refused -= std::min(refused, allowance);
    if (!best || refused < fewest) best = std::move(reading), fewest = refused;
  }
  if (fewest == 0 && unclaimed == candidates.begin()) note_rivals(best.value(), environment);
  if (unclaimed == candidates.begin()) note_slips(best.value(), environment);
  return std::move(best.value());
}

void refuse_if_saved(const std::string& name, std::string_view bytes) {
  if (const Dialect* owner = owner_of(name, bytes)) {
    throw FileError(name + " was saved by " + std::string(owner->title) + ", and is not a listing");
  }
}

Listing noting_end(Listing listing, std::string_view bytes, const std::string& encoding) {
  if (has_text_after_end(bytes, encoding))
    listing.changes.add("skipped the text after the Ctrl-Z that ends the file");
  return listing;
}

}  // namespace

const Dialect* owner_of(std::string_view name, std::string_view bytes) {
  const auto found =
      std::ranges::find_if(dialects(), [&](const Dialect& dialect) { return dialect.owns(name, bytes); });
  return found == dialects().end() ? nullptr : &*found;
}

Reading read_program(const SourceFile& file, const std::string& dialect_name, const Environment& environment,
                     Prose prose) {
  const auto& [name, bytes, encoding] = file;
  const Dialect* dialect = dialect_name.empty() ? owner_of(name, bytes) : find_dialect(dialect_name);
  if (dialect == nullptr && !dialect_name.empty()) throw FileError("no dialect is called " + dialect_name);
  if (dialect == nullptr && name.empty()) dialect = &dialects().front();
  if (dialect != nullptr && (name.empty() || dialect->owns(name, bytes)))
    return {dialect, dialect->switch_on(environment)};
  refuse_if_saved(name, bytes);
  Reading reading =
      read_in_best_dialect(name, decode_text(name, bytes, encoding), dialect, environment, prose);
  reading.listing = noting_end(std::move(*reading.listing), bytes, encoding);
  return reading;
}

Listing read_overlay(const SourceFile& file, const Reading& program) {
  const auto& [name, bytes, encoding] = file;
  refuse_if_saved(name, bytes);
  return noting_end(read_listing(name, decode_text(name, bytes, encoding), *program.dialect, *program.basic),
                    bytes, encoding);
}

}  // namespace typein

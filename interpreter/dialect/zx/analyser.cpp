// What the checker asks of either dialect. The rules in keywords/ say what goes into an outline.
#include "dialect/zx/analyser.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "dialect/outline_builder.hpp"
#include "dialect/zx/typed_text.hpp"
#include "dialect/zx/vocabulary.hpp"
#include "host/quiet_console.hpp"

namespace typein::zx {
namespace {

class StatementOutliner final : public check::OutlineBuilder {
 public:
  using OutlineBuilder::OutlineBuilder;

 private:
  Cursor end_of_statement(Cursor at, Cursor end) const override { return zx::end_of_statement(at, end); }
  Cursor skip_token(Cursor at, Cursor end) const override {
    return *at == Token::Rem || *at == '"' ? end : at + 1;
  }
};

/// A number whose digits say one thing and whose hidden bytes say another has the value of the bytes.
void obey_hidden_numbers(const TypedLine& line, std::span<check::Statement> statements) {
  for (const auto& [offset, bytes] : line.hidden) {
    const double number = Number::load(reinterpret_cast<Cursor>(bytes.data())).to_double();
    const std::size_t last_digit = line.columns.at(std::max<std::size_t>(offset, 1) - 1);
    const auto obey = [&](check::Value& value) {
      if (!value.constant || last_digit < value.column || last_digit >= value.end) return;
      value.constant = number >= 0 && number <= 0xFFFF ? std::optional(std::lround(number)) : std::nullopt;
    };
    const auto next = std::ranges::upper_bound(statements, last_digit, {}, &check::Statement::column);
    if (next == statements.begin()) continue;
    for (check::Reference& reference : std::prev(next)->references) obey(reference.line);
  }
}

class LineAnalyser final : public check::Analyser {
 public:
  explicit LineAnalyser(MakeRuntime make) : runtime_(make({console_, *storage_})) {}

  std::optional<unsigned> number_of(std::string_view line) const override {
    const TypedLine typed = profile_.tokenise_line(line);
    return typed.placing == Placing::AsBytes ? std::nullopt : typed.number;
  }

  std::optional<check::SyntaxError> first_error(std::string_view text) override {
    const TypedLine line = profile_.tokenise_line(text);
    if (line.number > highest_line_number) return check::SyntaxError{0, "line numbers end at 9999"};
    const auto checked = check_line(basic_, line);
    const auto* rejection = std::get_if<Rejection>(&checked);
    if (rejection == nullptr) return std::nullopt;
    return check::SyntaxError{line.columns.at(rejection->offset), rejection->fault == Fault::Overflow
                                                                      ? "the number is too big"
                                                                      : std::string(rejection->cause)};
  }

  std::vector<std::string_view> keywords() const override {
    std::vector<std::string_view> keywords;
    for (int token = Token::Copy; token >= Token::Rnd; --token) {
      if (!profile_.keyword(token).empty()) keywords.push_back(profile_.keyword(token));
    }
    return keywords;
  }

  bool finds_keywords_in_names() const override { return false; }

  std::optional<std::string> objection_to_call(Address address) const override {
    const bool is_served = address >= ram_start || basic_.can_call(address);
    return is_served ? std::nullopt : std::optional(check::not_served(address));
  }

  std::size_t stored_size(std::string_view text) override {
    constexpr std::size_t number_length_and_enter = 5;
    const TypedLine line = profile_.tokenise_line(text);
    const auto stored = stored_codes(basic_, line);
    const auto* codes = std::get_if<std::string>(&stored);
    return number_length_and_enter + (codes != nullptr ? *codes : profile_.as_nonsense(line.codes)).size();
  }

  /// VAL keeps its quotes, and a hidden number that was spelled out stays so.
  std::string rewritten(std::string_view written, unsigned value) const override {
    if (const std::size_t quote = written.find('"'); quote != npos)
      return fmt::format("{}{}\"", written.substr(0, quote + 1), value);
    return profile_.tokenise_line("1 PRINT " + std::string(written)).hidden.empty()
               ? std::to_string(value)
               : fmt::format("{0}\\{{={0}}}", value);
  }

  void fill(check::Outline& outline) override {
    outline.highest_line_number = highest_line_number;
    outline.address = basic_.program.start();
    outline.program_pointer = profile_.map.prog;
    outline.running_line = profile_.map.ppc;
    outline.jumps_to_following_line = true;
    StatementOutliner builder(outline, profile_.vocabulary().typed);
    for (std::size_t line = 0; line < outline.lines.size(); ++line) {
      const TypedLine typed = profile_.tokenise_line(outline.lines[line].text);
      const LooseText text = profile_.loose_text(typed.codes);
      const std::size_t first = outline.statements.size();
      builder.add_line(line, text.begin(), text.end() - 1, typed.columns);
      obey_hidden_numbers(typed, std::span(outline.statements).subspan(first));
    }
  }

 private:
  QuietConsole console_;
  std::unique_ptr<Storage> storage_ = open_storage(console_);
  std::unique_ptr<Runtime> runtime_;
  Runtime& basic_ = *runtime_;
  const Profile& profile_ = basic_.profile;
};

}  // namespace

std::unique_ptr<check::Analyser> make_analyser(MakeRuntime make) {
  return std::make_unique<LineAnalyser>(make);
}

}  // namespace typein::zx

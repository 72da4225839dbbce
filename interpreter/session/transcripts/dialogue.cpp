#include "session/transcripts/dialogue.hpp"

#include "base/utf8.hpp"

namespace typein::transcripts {
namespace {

/// What is left on a terminal when characters have been rubbed out.
std::string after_erasures(std::string_view line) {
  constexpr std::string_view erasure = "\b \b";
  std::string left;
  while (!line.empty()) {
    if (line.starts_with(erasure) && !left.empty()) {
      drop_last_character(left);
      line.remove_prefix(erasure.size());
    } else {
      left += line.front();
      line.remove_prefix(1);
    }
  }
  return left;
}

}  // namespace

std::string_view Dialogue::excess() const {
  if (size > most_output) return "the program printed more than 2 MiB";
  if (insertions.size() > capacity)
    return "the run has more than 250000 steps, printer lines and screen rows";
  return screen_size > largest_transcript ? "the run's screens are larger than 16 MiB" : "";
}

void Dialogue::add_output(std::string_view text) {
  if (!too_long()) output += text;
  size += text.size();
}

void Dialogue::add_step(std::string text, std::optional<std::string> echo) {
  insertions.push_back({output.size(), std::move(text), true, std::move(echo)});
}

void Dialogue::add_printing(std::string_view text) {
  if (too_long()) return;
  size += text.size();
  for (const char c : text) {
    if (c == '\n') {
      insertions.push_back({output.size(), printer_line(std::exchange(unfinished_printing, {})), false});
    } else {
      unfinished_printing += c;
    }
  }
}

void Dialogue::add_screen(std::string_view text) {
  screen_size += text.size();
  while (!text.empty()) insertions.push_back({output.size(), screen_line(take_line(text)), false});
}

Layout Dialogue::lay_out(bool live, Outcome::Kind ending) const {
  Layout layout;
  // Empty lines wait for one that follows them. An editor may take them from the end of a file without
  // `@end`.
  std::size_t empty_lines = 0;
  const auto add = [&](std::size_t offset, std::string_view text, bool is_step = false) {
    layout.offsets.push_back(static_cast<std::uint32_t>(offset));
    if (text.empty()) {
      ++empty_lines;
      return;
    }
    for (; empty_lines > 0; --empty_lines) layout.lines.add("");
    layout.is_step.resize(layout.lines.size());
    layout.is_step.push_back(is_step);
    layout.lines.add(text);
  };
  auto next = insertions.begin();
  const auto insert_up_to = [&](std::size_t offset) {
    for (; next != insertions.end() && next->offset <= offset; ++next)
      add(next->offset, next->text, next->is_step);
  };
  for (std::string_view rest = output; !rest.empty();) {
    std::string_view shown = take_line(rest);
    const std::size_t start = shown.data() - output.data();
    const std::size_t end = start + shown.size();
    bool all_echo = false;
    for (auto step = next; step != insertions.end() && step->offset <= end; ++step) {
      if (step->offset < start || step->echo != shown.substr(step->offset - start)) continue;
      shown = shown.substr(0, step->offset - start);
      all_echo = shown.empty();
      break;
    }
    insert_up_to(start);
    if (!all_echo) add(start, output_line(live ? after_erasures(shown) : shown));
    insert_up_to(end);
  }
  insert_up_to(output.size());
  if (!unfinished_printing.empty()) add(output.size(), printer_line(unfinished_printing));
  layout.offsets.resize(layout.offsets.size() - std::exchange(empty_lines, 0));
  add(output.size(), end_line(ending));
  return layout;
}

}  // namespace typein::transcripts

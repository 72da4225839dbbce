#include "session/edit_keeper.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "base/visible.hpp"

namespace typein {
namespace {

std::string summary_of(const std::vector<NumberedLine>& lines) {
  constexpr std::size_t quoted = 32;
  const std::string_view first = trim_front(lines.front().source.text);
  return fmt::format("{} line{}: {}{}", lines.size(), lines.size() == 1 ? "" : "s",
                     visible(first.substr(0, quoted)), first.size() > quoted ? "..." : "");
}

std::set<std::string> lines_of(std::vector<NumberedLine> listing) {
  std::set<std::string> lines;
  for (NumberedLine& line : listing) lines.insert(std::move(line.source.text));
  return lines;
}

}  // namespace

EditKeeper::EditKeeper(Loader& loader, Console& console, const std::filesystem::path& state_folder)
    : loader_(loader), console_(console) {
  if (!state_folder.empty()) kept_.emplace(state_folder);
}

void EditKeeper::before_command() {
  if (is_active() && loader_.basic().has_unsaved_edits()) make_copy();
}

void EditKeeper::after_command() {
  if (!copy_ || is_outdated_) return;
  if (!std::ranges::includes(lines_of(loader_.basic().listing()), copy_->lines)) {
    release_copy();
  } else if (!loader_.basic().has_unsaved_edits()) {
    drop_copy();
  }
}

void EditKeeper::let_go() {
  after_command();
  before_command();
  if (copy_) release_copy();
}

void EditKeeper::make_copy() {
  is_outdated_ = false;
  Interpreter& basic = loader_.basic();
  const std::vector<NumberedLine> lines = basic.listing();
  if (lines.empty()) return drop_copy();
  Copy copy{{std::string(loader_.dialect().name), summary_of(lines), basic.saved_program("", std::nullopt)},
            lines_of(lines)};
  try {
    copy.file = kept_.value().add(copy.program);
  } catch (const FileError& error) {
    copy.failure = error.what();
  }
  drop_copy();
  copy_ = std::move(copy);
}

void EditKeeper::drop_copy() {
  if (copy_) KeptPrograms::remove(copy_->file);
  copy_.reset();
}

void EditKeeper::release_copy() {
  Copy copy = std::exchange(copy_, std::nullopt).value();
  if (copy.failure.empty())
    return console_.note("typein: the unsaved program is kept; .recover brings it back");
  unwritten_ = std::move(copy.program);
  console_.note(
      to_text({"the unsaved program is kept for .recover only until typein ends: " + copy.failure}));
}

std::vector<KeptPrograms::Entry> EditKeeper::recoverable() const {
  std::vector<KeptPrograms::Entry> entries = kept_ ? kept_->entries() : std::vector<KeptPrograms::Entry>{};
  std::erase_if(entries,
                [&](const KeptPrograms::Entry& entry) { return copy_ && entry.file == copy_->file; });
  if (unwritten_) entries.insert(entries.begin(), {{}, "this session", *unwritten_});
  return entries;
}

void EditKeeper::take_back(const KeptPrograms::Entry& entry) {
  if (unwritten_ == entry.program) unwritten_.reset();
  before_command();
  if (copy_ && copy_->failure.empty()) KeptPrograms::remove(entry.file);
}

}  // namespace typein

#include "terminal/line_reader.hpp"

#include <readline/history.h>
#include <readline/readline.h>

#include <algorithm>
#include <clocale>
#include <cstdlib>
#include <cstring>
#include <utility>

#include "base/text.hpp"
#include "base/visible.hpp"
#include "platform/state_folder.hpp"

namespace typein {
namespace {

constexpr int history_size = 2000;
constexpr char abort_key = 'G' & 0x1F;

// Readline's callbacks take no argument of ours.
LineReader* reader = nullptr;

bool is_numbered(std::string_view line) {
  line = trim_front(line);
  return !line.empty() && is_digit(line.front());
}

bool ends_inside_quotes(std::string_view text) { return std::ranges::count(text, '"') % 2 != 0; }

}  // namespace

LineReader::LineReader(Host host)
    : host_(std::move(host)),
      history_file_(state_folder().empty() ? "" : state_folder() / "history"),
      nowhere_(std::fopen("/dev/null", "w"), std::fclose) {
  reader = this;
  std::setlocale(LC_CTYPE, "C.UTF-8");
  rl_readline_name = "typein";
  // The modes, the signals and the keys are all the console's business.
  rl_prep_term_function = nullptr;
  rl_deprep_term_function = nullptr;
  rl_tty_set_echoing(1);
  rl_catch_signals = rl_catch_sigwinch = rl_change_environment = 0;
  rl_getc_function = next_byte;
  rl_input_available_hook = []() -> int { return reader->host_.more_keys(); };
  rl_already_prompted = 1;
  rl_startup_hook = [] {
    rl_insert_text(reader->request_->text.c_str());
    return 0;
  };
  rl_attempted_completion_function = complete;
  rl_completer_word_break_characters = " \t:;,()=<>+-*/\\^\"'@";
  rl_completer_quote_characters = "\"";
  rl_variable_bind("completion-ignore-case", "on");
  rl_variable_bind("enable-bracketed-paste", "off");

  stifle_history(history_size);
  read_history(history_file_.c_str());
  if (history_length >= history_size) history_truncate_file(history_file_.c_str(), history_size);
}

std::optional<std::string> LineReader::read(Request request) {
  choose_history(request.command);
  rl_outstream = request.hidden ? nowhere_.get() : stdout;
  request_ = std::move(request);
  finished_ = abandoned_ = false;
  line_.reset();
  rl_callback_handler_install(request_->prompt.c_str(), accept);
  (*rl_redisplay_function)();
  while (!finished_ && !abandoned_) {
    const int byte = next_byte(nullptr);
    if (abandoned_) break;
    // A paste that came without brackets shows itself by arriving all at once.
    const bool pasted = key_->pasted || (host_.more_keys() && is_numbered(rl_line_buffer));
    if (byte == '\t' && (pasted || !request_->command)) {
      rl_insert_text(ends_inside_quotes(rl_line_buffer) ? "\t" : " ");
      (*rl_redisplay_function)();
    } else {
      rl_stuff_char(byte);
      rl_callback_read_char();
    }
  }
  if (!finished_) {
    rl_point = rl_end;
    (*rl_redisplay_function)();
    rl_free_line_state();
    rl_callback_sigcleanup();
    rl_callback_handler_remove();
  }
  std::fflush(rl_outstream);
  if (line_) remember(*line_);
  request_.reset();
  if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
  return line_;
}

// Readline asks for keys itself in the middle of some commands.
int LineReader::next_byte(std::FILE* /*stream*/) {
  std::fflush(rl_outstream);
  try {
    if (!reader->abandoned_ && (reader->key_ = reader->host_.wait_key())) {
      return static_cast<unsigned char>(reader->key_->byte);
    }
  } catch (...) {
    reader->failure_ = std::current_exception();
  }
  reader->abandoned_ = true;
  return abort_key;
}

void LineReader::accept(char* line) {
  reader->finished_ = true;
  if (line != nullptr) reader->line_ = line;
  std::free(line);
  rl_callback_handler_remove();
}

std::optional<Typing> LineReader::typing() const {
  if (!request_) return std::nullopt;
  const std::string text(rl_line_buffer, rl_end);
  return Typing{text, static_cast<std::size_t>(rl_point), text == request_->text && rl_point == rl_end};
}

void LineReader::resize() const {
  // Before its first line, readline has not looked at the window.
  if (rl_instream == nullptr) return;
  request_ ? rl_resize_terminal() : rl_reset_screen_size();
  std::fflush(rl_outstream);
}

void LineReader::redisplay() const {
  if (!request_) return;
  rl_forced_update_display();
  std::fflush(rl_outstream);
}

// Completion

char** LineReader::complete(const char* word, int start, int end) {
  rl_attempted_completion_over = 1;
  const std::string_view before(rl_line_buffer, end);
  std::vector<std::string>& matches = reader->matches_;
  if (ends_inside_quotes(before)) {
    matches = reader->file_names(word);
  } else {
    matches = reader->host_.completions(before);
    for (std::string& match : matches) match.erase(0, start);
  }
  // A folder's name is only the start of a file's, and what follows a word is for the typist to say.
  rl_completion_suppress_quote = matches.size() == 1 && matches.front().ends_with('/');
  rl_completion_suppress_append = !ends_inside_quotes(before) || rl_completion_suppress_quote;
  rl_completion_append_character = 0;
  return rl_completion_matches(word, [](const char* /*word*/, int index) {
    return index < std::ssize(reader->matches_) ? strdup(reader->matches_[index].c_str()) : nullptr;
  });
}

std::vector<std::string> LineReader::file_names(const std::string& start) const {
  const std::string folder = start.substr(0, start.rfind('/') + 1);
  std::vector<std::string> names;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(host_.folder / folder, error), end; entry != end;
       entry.increment(error)) {
    const std::string name = folder + entry->path().filename().string();
    if (visible(name) == name && upper_case(name).starts_with(upper_case(start))) {
      names.push_back(entry->is_directory(error) ? name + '/' : name);
    }
  }
  return names;
}

// History

void LineReader::choose_history(bool commands) {
  if (std::exchange(recalls_commands_, commands) != commands) {
    std::vector<std::string> lines(history_length);
    for (int index = 0; index < history_length; ++index) lines[index] = history_list()[index]->line;
    clear_history();
    for (const std::string& line : std::exchange(other_history_, lines)) add_history(line.c_str());
  }
  using_history();
}

void LineReader::remember(const std::string& line) {
  const bool repeated = history_length > 0 && line == history_list()[history_length - 1]->line;
  const bool inside_listing = is_numbered(line) && key_ && key_->pasted;
  if (trim_front(line).empty() || repeated || inside_listing) return;
  add_history(line.c_str());
  if (!request_->command || history_file_.empty() || append_history(1, history_file_.c_str()) == 0) return;
  // History is a convenience, so a place that cannot be written is no reason to complain.
  std::error_code ignored;
  std::filesystem::create_directories(history_file_.parent_path(), ignored);
  write_history(history_file_.c_str());
}

}  // namespace typein

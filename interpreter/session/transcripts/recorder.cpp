#include "session/transcripts/recorder.hpp"

#include <filesystem>

#include "host/files.hpp"

namespace typein {
namespace {

namespace fs = std::filesystem;
using namespace transcripts;

constexpr std::size_t longest_keys = 80;

}  // namespace

void Recorder::write_file(const std::string& path, const Setup& setup, Session& session,
                          const Outcome& outcome) {
  const auto check_size = [&] {
    if (dialogue_.too_long())
      throw FileError("cannot write " + path + ": " + std::string(dialogue_.excess()));
  };
  check_size();
  end_typing();
  if (end_of_input_) {
    // A replay's input ends with its steps anyway.
    dialogue_.insertions.erase(dialogue_.insertions.begin() + static_cast<std::ptrdiff_t>(*end_of_input_));
  } else if (pace_.wants_keys()) {
    add_wait();
  }
  try {
    const std::string screen = session.basic().screenshot(".txt");
    dialogue_.add_step("@screen");
    dialogue_.add_screen(screen);
  } catch (const FileError&) {
    // This machine has no screen of its own.
  }
  check_size();
  const Layout layout = dialogue_.lay_out(live(), stopped_ ? Outcome::Kind::TimedOut : outcome.kind);
  const std::string text = header(setup, *this, fs::absolute(path).parent_path()).append(layout.lines.text());
  if (std::max(text.size(), keys_) > largest_transcript)
    throw FileError("cannot write " + path + ": it would be larger than 16 MiB");
  replace_file(path, text);
}

template <class Call>
void Recorder::deferring_halt(Call call) {
  try {
    if (!halt_) call();
  } catch (const Halt& halt) {
    halt_ = halt;
  }
}

template <class Read>
auto Recorder::waiting_for(Read read) {
  decltype(read()) answer;
  deferring_halt([&] { answer = read(); });
  if (halt_) stop(pace_.since_step() + Ticks(1));
  return answer;
}

void Recorder::stop(Ticks after) {
  if (!std::exchange(stopped_, true)) add_step("@timeout" + time_word(after));
  throw Halt(*halt_);
}

void Recorder::write(std::string_view text) {
  dialogue_.add_output(text);
  try {
    real_.write(text);
  } catch (const Halt& halt) {
    halt_ = halt;
  }
}

void Recorder::print(std::string_view text) {
  dialogue_.add_printing(text);
  real_.print(text);
}

void Recorder::advance(Time now) {
  const Ticks before = pace_.now();
  pace_.advance(now);
  deferring_halt([&] { real_.advance(now); });
  if (halt_ && pace_.now() > before) stop(pace_.since_step());
}

void Recorder::keep_pace() {
  pace_.listen();
  real_.keep_pace();
}

std::optional<char> Recorder::poll_key() {
  std::optional<char> key;
  if (!live()) {
    key = waiting_for([&] { return real_keys_.poll_key(); });
  } else if (!silence_ || silence_->last != pace_.now()) {
    deferring_halt([&] { key = real_keys_.poll_key(); });
    add_changes();
  }
  if (key) {
    add_key(*key);
  } else if (!live()) {
    add_end_of_input();
  } else if (silence_) {
    silence_->last = pace_.now();
  } else {
    silence_ = {pace_.now(), pace_.now(), dialogue_.output.size(), dialogue_.insertions.size()};
  }
  return key;
}

std::optional<char> Recorder::wait_key() {
  const std::optional<char> key = waiting_for([&] { return real_keys_.wait_key(); });
  key ? add_key(*key) : add_break_or_end_of_input();
  return key;
}

std::optional<std::string> Recorder::edit_line(std::string_view text) {
  std::optional<std::string> line = waiting_for([&] { return real_keys_.edit_line(text); });
  if (pace_.wants_keys()) add_wait();
  if (line) {
    add_step(input_line(*line), *line);
    dialogue_.add_output(*line + '\n');
  } else {
    add_break_or_end_of_input();
  }
  return line;
}

bool Recorder::take_break() {
  if (std::exchange(break_due_, false)) return true;
  const Ticks after = pace_.since_step();
  if (std::exchange(break_denied_, after) == after || !real_keys_.take_break()) return false;
  add_step("@break" + time_word(after));
  return true;
}

void Recorder::add_key(char key) {
  if (continue_typing()) {
    typing_->bytes += key;
    if (key == '\n') end_typing();
  }
  take_step();
}

void Recorder::add_changes() {
  const HeldKeys* held = real_keys_.held_keys();
  if (held == nullptr || *held == held_) return;
  if (continue_typing())
    typing_->words += key_words(std::exchange(typing_->bytes, {})) + change_words(held_, *held);
  held_ = *held;
  take_step();
}

bool Recorder::continue_typing() {
  // Nothing will be written, so endless input need not be kept.
  if (++keys_ > largest_transcript || dialogue_.too_long()) return false;
  if (typing_) {
    const std::size_t offset = dialogue_.insertions[typing_->insertion].offset;
    const bool answered = dialogue_.output.find('\n', offset) != std::string::npos;
    // A script's line stays whole even if its echo wraps.
    if (live() ? answered || typing_->words.size() > longest_keys : answered && typing_->bytes.size() == 1) {
      end_typing();
    }
  }
  if (!typing_) {
    typing_ = Typing{dialogue_.insertions.size()};
    dialogue_.add_step({});
  }
  if (silence_)
    typing_->words += key_words(std::exchange(typing_->bytes, {})) + time_word(silence_->length());
  return true;
}

void Recorder::end_typing() {
  if (!typing_) return;
  Dialogue::Line& line = dialogue_.insertions[typing_->insertion];
  const std::string& bytes = typing_->bytes;
  if (!live() && bytes.ends_with('\n')) {
    line.echo = bytes.substr(0, bytes.size() - 1);
    line.text = input_line(*line.echo);
  } else {
    line.text = "@keys" + typing_->words + key_words(bytes);
  }
  typing_.reset();
}

void Recorder::add_wait() {
  if (!silence_ || dialogue_.too_long()) return;
  end_typing();
  dialogue_.insertions.insert(dialogue_.insertions.begin() + static_cast<std::ptrdiff_t>(silence_->insertion),
                              {silence_->offset, "@wait" + time_word(silence_->length())});
  silence_.reset();
}

void Recorder::add_end_of_input() {
  if (end_of_input_) return;
  add_step("@eof");
  end_of_input_ = dialogue_.insertions.size() - 1;
}

void Recorder::add_break_or_end_of_input() {
  if (pace_.wants_keys()) add_wait();
  break_due_ = real_keys_.take_break();
  break_due_ ? add_step("@break") : add_end_of_input();
}

void Recorder::add_step(std::string text, std::optional<std::string> echo) {
  end_typing();
  if (!dialogue_.too_long()) dialogue_.add_step(std::move(text), std::move(echo));
  take_step();
}

void Recorder::take_step() {
  pace_.take_step();
  silence_.reset();
  break_denied_.reset();
  end_of_input_.reset();
}

}  // namespace typein

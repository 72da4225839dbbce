#include "terminal/terminal_keys.hpp"

#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "platform/watchdog.hpp"

namespace typein {
namespace {

using namespace std::chrono_literals;

// Every key is reported, with its event, its alternatives and its text. So is the loss of focus, after which
// no release would be.
constexpr const char* start_reports = "\x1B[>31u\x1B[?1004h";
constexpr const char* stop_reports = "\x1B[?1004l\x1B[<u";
constexpr std::string_view focus_gained = "\x1B[I";
constexpr std::string_view focus_lost = "\x1B[O";

/// After this long with nothing behind it, an ESC is the key.
constexpr auto escape_time = 20ms;

}  // namespace

bool TerminalKeys::receive(std::chrono::milliseconds patience) {
  const std::optional<std::string> bytes =
      Tty::read(splitter_.rest().empty() ? patience : std::min(patience, escape_time));
  if (!bytes) return false;
  read_at_ = Clock::now();
  if (!bytes->empty()) heard_at_ = read_at_;
  splitter_.add(*bytes);
  while (const std::optional<TypedKey> key = splitter_.next()) sort(*key);

  // A slow line may break off anywhere in what the terminal itself has to say.
  const auto time_for_rest = splitter_.is_inside_report()                      ? 3000ms
                             : is_reporting_ || capabilities_.may_yet_answer() ? 500ms
                                                                               : escape_time;
  if (!splitter_.rest().empty() && read_at_ >= heard_at_ + time_for_rest) {
    if (const std::string rest = splitter_.give_up(); !rest.empty()) guesser_.type(rest, read_at_);
  }
  guesser_.catch_up(read_at_);
  set_reporting(is_scanned_ && capabilities_.reports_keys());
  return true;
}

bool TerminalKeys::receive_if_due() {
  if (Clock::now() >= read_at_ + 10ms) return receive(0ms);
  guesser_.catch_up(read_at_);
  return true;
}

void TerminalKeys::sort(const TypedKey& key) {
  if (key.pasted) return queue.type(key);
  if (key.bytes == focus_gained || capabilities_.hear(key.bytes)) return;
  if (key.bytes == focus_lost) return release_all();
  typed_at_ = read_at_;
  // A cursor key's press looks the same without reports, and no release follows one from before they began.
  const bool is_report = key.bytes.ends_with('u') || key.bytes.find(':') != npos ||
                         (is_reporting_ && !capabilities_.owes_answer_about_keys());
  if (const std::optional<KeyReport> report = is_report ? parse_key_report(key.bytes) : std::nullopt) {
    obey(*report);
  } else if (is_reporting_ && !capabilities_.owes_answer_about_keys()) {
    queue.type(key);
  } else {
    guesser_.type(key.bytes, read_at_);
  }
}

void TerminalKeys::obey(const KeyReport& report) {
  guesser_.let_go();
  if (report.event == KeyReport::Event::Release) {
    const auto key = reported_down_.extract(report.id);
    const auto is_twin = [&](const auto& other) { return other.second == key.mapped(); };
    if (key && std::ranges::none_of(reported_down_, is_twin)) queue.release(key.mapped());
    return;
  }
  if (tty_.signal_for(report.text)) return;
  if (is_reporting_ && !report.name.empty() && reported_down_.emplace(report.id, report.name).second)
    queue.press(report.name);
  // Auto-repeat outruns a slow program, which would go on moving long after the key was let go.
  const bool is_surplus = report.event == KeyReport::Event::Repeat && queue.has_text();
  if (!report.text.empty() && !is_surplus) queue.type({report.text});
}

void TerminalKeys::release_all() {
  guesser_.let_go();
  for (const auto& [id, name] : std::exchange(reported_down_, {})) queue.release(name);
}

void TerminalKeys::note_scan(unsigned line) {
  guesser_.note_scan(line);
  if (std::exchange(is_scanned_, true)) return;
  if (!capabilities_.has_been_asked_about_keys()) capabilities_.ask_about_keys();
  set_reporting(capabilities_.reports_keys());
}

void TerminalKeys::end_scanning() {
  is_scanned_ = false;
  set_reporting(false);
  release_all();
  guesser_.forget_rhythm();
}

void TerminalKeys::set_reporting(bool on) {
  if (std::exchange(is_reporting_, on) == on) return;
  send_(on ? start_reports : stop_reports);
  watchdog::restore_terminal_with(on ? stop_reports : nullptr);
  on ? capabilities_.ask_about_keys() : release_all();
}

std::string TerminalKeys::across_screens(std::string bytes) const {
  constexpr std::string_view switch_screen = "\x1B[?1049";
  const std::size_t at = is_reporting_ ? bytes.find(switch_screen) : npos;
  if (at != npos) bytes.insert(at + switch_screen.size() + 1, start_reports).insert(at, stop_reports);
  return bytes;
}

void TerminalKeys::drain(bool unwanted) {
  // A key that is still held goes on repeating.
  const Clock::time_point give_up = Clock::now() + 2s;
  const auto is_typing = [&] { return unwanted && Clock::now() < std::min(typed_at_ + 100ms, give_up); };
  if (unwanted && !receive(0ms)) return;
  while ((capabilities_.awaits_answer() || is_typing()) && receive(10ms)) watchdog::feed();
}

}  // namespace typein

#include "session/transcripts/transcript.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cmath>
#include <set>
#include <utility>

#include "base/decimal.hpp"
#include "base/text.hpp"
#include "base/visible.hpp"

namespace typein::transcripts {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view signature = "typein transcript ";
constexpr unsigned version = 1;
constexpr std::string_view sigils = ">@#";

struct NamedKey {
  std::string_view name;
  std::string_view bytes;
};

constexpr std::array<NamedKey, 10> named_keys{{
    {"enter", "\n"},
    {"space", " "},
    {"tab", "\t"},
    {"backspace", "\x7F"},
    {"delete", "\x1B[3~"},
    {"up", "\x1B[A"},
    {"down", "\x1B[B"},
    {"right", "\x1B[C"},
    {"left", "\x1B[D"},
    {"escape", "\x1B"},
}};

constexpr std::array<NamedKey, 4> named_modifiers{{
    {"shift", modifier_key::shift},
    {"right-shift", modifier_key::right_shift},
    {"ctrl", modifier_key::control},
    {"alt", modifier_key::alt},
}};

struct Ending {
  std::string_view name;
  Outcome::Kind kind;
};

constexpr std::array<Ending, 6> endings{{
    {"ok", Outcome::Kind::Ended},
    {"exit", Outcome::Kind::Exited},
    {"error", Outcome::Kind::Failed},
    {"break", Outcome::Kind::Interrupted},
    {"out-of-input", Outcome::Kind::InputEnded},
    {"timeout", Outcome::Kind::TimedOut},
}};

/// Most backslashes stand for themselves, so that a dialect's `\a` and `\{16}` stay as they are.
bool is_escapable(char c) { return c == '\\' || sigils.find(c) != sigils.npos; }

std::string escape(std::string_view bytes) {
  std::string text;
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    text += bytes[index];
    const std::string_view rest = bytes.substr(index + 1);
    if (bytes[index] != '\\' || rest.empty()) continue;
    if (rest[0] == 'x' || rest[0] == ' ' || is_escapable(rest[0]) || printable_length(rest) == 0)
      text += '\\';
  }
  text = visible(text);
  if (text.ends_with(' ')) text.replace(text.size() - 1, 1, byte_escape(' '));
  return text;
}

std::string labelled(std::string_view label, std::string_view bytes) {
  return std::string(label) + (bytes.empty() ? "" : " ") + escape(bytes);
}

/// A held key is one word, even if it has no name and types several bytes.
std::string held_key_word(std::string_view key) {
  const auto* modifier = std::ranges::find(named_modifiers, key, &NamedKey::bytes);
  if (modifier != named_modifiers.end()) return std::string(modifier->name);
  std::string words = key_words(key).substr(1);
  if (words.find(' ') == npos) return words;
  std::string word;
  for (const char byte : key)
    word += is_alphanumeric(byte) || byte == '[' ? std::string(1, byte) : byte_escape(byte);
  return word;
}

/// Removes and gives the first word.
std::string_view take_word(std::string_view& text) {
  const std::string_view word = first_word(text);
  text = trim_front(text.substr(word.size()));
  return word;
}

/// What is wrong with a line. The parser adds the place.
struct Flaw {
  std::string message;
};

[[noreturn]] void fail(std::string message) { throw Flaw{std::move(message)}; }

std::string unescape(std::string_view text) {
  std::string bytes;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char next = text[index] == '\\' && index + 1 < text.size() ? text[index + 1] : '\0';
    if (next == 'x') {
      const auto byte = number_in<std::uint8_t>(text.substr(index + 2, 2), 16);
      if (!byte || index + 4 > text.size()) fail("\\x needs two hexadecimal digits");
      bytes += static_cast<char>(*byte);
      index += 3;
    } else {
      bytes += text[is_escapable(next) ? ++index : index];
    }
  }
  return bytes;
}

std::string text_after(std::string_view label, std::string_view line) {
  return unescape(line.substr(label.size() + line.substr(label.size()).starts_with(' ')));
}

Outcome::Kind ending_called(std::string_view name) {
  const auto* ending = std::ranges::find(endings, name, &Ending::name);
  if (ending == endings.end()) fail("@end takes ok, exit, error, break, out-of-input or timeout");
  return ending->kind;
}

class Parser {
 public:
  explicit Parser(const std::string& name) { result_.name = name; }

  Transcript parse(std::string_view text) && {
    if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
    text = trim_back(text, " \t\r\n");
    if (text.substr(0, text.find('\n')).ends_with('\r')) result_.newline = "\r\n";
    const std::string end = end_line(Outcome::Kind::Ended);
    result_.lines.reserve(text.size() + end.size() + 3);
    try {
      do {
        const std::string_view line = trim_back(take_line(text), " \t\r");
        add_line(line, read_line(line));
      } while (!text.empty());
    } catch (const Flaw& flaw) {
      throw Malformed(clipped(result_.place_of(result_.lines.size())) + clipped(flaw.message));
    }
    if (in_header_) add_line("", Role::Remark);
    if (!ended_) add_line(end, Role::Expected);
    return std::move(result_);
  }

 private:
  void add_line(std::string_view line, Role role) {
    result_.lines.add(line);
    result_.roles.push_back(role);
  }

  Role read_line(std::string_view line) {
    if (result_.lines.size() == 0) {
      read_signature(line);
    } else if (in_header_ && line.empty()) {
      in_header_ = false;
    } else if (!line.starts_with('#')) {
      if (!in_header_) return read_dialogue(line);
      read_setting(line);
    }
    return Role::Remark;
  }

  void read_signature(std::string_view line) const {
    const auto found =
        line.starts_with(signature) ? number_in<unsigned>(line.substr(signature.size())) : std::nullopt;
    if (found.value_or(0) == 0) fail(fmt::format("a transcript starts with `{}{}`", signature, version));
    if (found > version) {
      fail(fmt::format("this is version {} of the format, and this typein reads up to {}", *found, version));
    }
  }

  void read_setting(std::string_view line) {
    const std::string key(take_word(line));
    if (!key.ends_with(':')) fail("expected `name: value`, or the empty line that ends the header");
    const std::string value = unescape(line);
    if (value.empty()) fail(key + " needs a value");
    if (value.size() > PATH_MAX) fail(key + " is longer than any path");
    const std::string path = fs::path(result_.name).parent_path() / value;
    Setup& setup = result_.setup;
    if (key == "merge:") return setup.overlays.push_back(path);
    if (key == "load:") return setup.code.push_back(path);
    if (key == "rom:") return setup.roms.push_back(path);
    if (key == "file:") return result_.files.push_back(path);
    if (!settings_.insert(key).second) fail(key + " is given twice");
    if (key == "program:") {
      setup.program = path;
    } else if (key == "program-number:") {
      setup.program_number = word_value(value);
      if (setup.program_number == 0) fail("programs are numbered from 1");
    } else if (key == "dialect:") {
      if (find_dialect(value) == nullptr) fail("no dialect is called " + value);
      setup.dialect = value;
    } else if (key == "terminal:") {
      if (std::ranges::count(terminal_names(), value) == 0) fail("no terminal is called " + value);
      setup.terminal = value;
    } else if (key == "encoding:") {
      setup.encoding = value;
    } else if (key == "seed:") {
      setup.seed = word_value(value);
    } else if (key == "uptime:") {
      setup.uptime = word_value(value);
    } else if (key == "keyboard:") {
      result_.live = choice(value, "live", "script");
    } else if (key == "held-keys:") {
      result_.holds_keys = choice(value, "yes", "no");
    } else if (key == "repl:") {
      setup.stay = choice(value, "yes", "no");
    } else {
      fail("there is no setting " + key);
    }
  }

  std::uint16_t word_value(std::string_view value) const {
    const auto number = number_in<std::uint16_t>(value);
    if (!number) fail("expected a number from 0 to 65535");
    return *number;
  }

  bool choice(std::string_view value, std::string_view on, std::string_view off) const {
    if (value != on && value != off) fail(fmt::format("expected {} or {}", on, off));
    return value == on;
  }

  Role read_dialogue(std::string_view line) {
    if (ended_ && line.empty()) return Role::Remark;
    if (ended_) fail("only comments may follow @end");
    std::string_view rest = line;
    const std::string_view word = take_word(rest);
    if (line.starts_with('>')) {
      add({Step::Kind::Line, text_after(">", line) + '\n'});
      return Role::Steps;
    }
    if (word == "@end") {
      ending_called(rest);
      ended_ = true;
    } else if (!line.starts_with('@') || line.starts_with("@|") || word == "@printer") {
      unescape(line);
    } else {
      read_step(word, rest);
      return Role::Steps;
    }
    return Role::Expected;
  }

  void read_step(std::string_view word, std::string_view rest) {
    if (word == "@keys") return read_keys(rest);
    if (word == "@wait") return add({Step::Kind::Wait, {}, time_in(rest)});
    if (word == "@timeout") return add({Step::Kind::Timeout, {}, time_in(rest)});
    if (word == "@break" && !rest.empty()) return add({Step::Kind::Break, {}, time_in(rest)});
    if (word != "@break" && word != "@screen" && word != "@eof") {
      fail(fmt::format("there is no step {}; output that starts with @ is written \\@", word));
    }
    if (!rest.empty()) fail(fmt::format("nothing may follow {}", word));
    add({word == "@break" ? Step::Kind::Break
         : word == "@eof" ? Step::Kind::EndOfInput
                          : Step::Kind::Screen});
  }

  void read_keys(std::string_view words) {
    bool keyed = false;
    while (!words.empty()) {
      const std::string_view word = take_word(words);
      if (word.size() > 1 && is_digit(word[0]) && word.ends_with('s')) {
        add({.kind = Step::Kind::Wait, .time = time_in(word), .leads = false});
      } else if (word.size() > 1 && (word[0] == '+' || word[0] == '-')) {
        add({.kind = word[0] == '+' ? Step::Kind::KeyDown : Step::Kind::KeyUp,
             .bytes = held_key_called(word.substr(1)),
             .leads = !std::exchange(keyed, true)});
      } else {
        add({.kind = Step::Kind::Keys, .bytes = key_called(word), .leads = !std::exchange(keyed, true)});
      }
    }
    if (!keyed) fail("@keys needs a key");
  }

  std::string held_key_called(std::string_view word) const {
    if (!result_.live || !result_.holds_keys)
      fail("a key goes down or up only with `keyboard: live` and `held-keys: yes`; put a blank between keys");
    const auto* modifier = std::ranges::find(named_modifiers, word, &NamedKey::name);
    if (modifier != named_modifiers.end()) return std::string(modifier->bytes);
    return word.starts_with("\\x") ? unescape(word) : key_called(word);
  }

  std::string key_called(std::string_view word) const {
    const auto* named = std::ranges::find(named_keys, word, &NamedKey::name);
    if (named != named_keys.end()) return std::string(named->bytes);
    if (word.size() == 6 && word.starts_with("ctrl-") && is_lower(word.back())) {
      return {static_cast<char>(word.back() - 'a' + 1)};
    }
    std::string bytes = unescape(word);
    if (bytes.size() > 1 && printable_length(bytes) != bytes.size()) {
      fail(fmt::format("no key is called {}; put a blank between keys", word));
    }
    return bytes;
  }

  Ticks time_in(std::string_view word) const {
    const auto seconds = word.ends_with('s') && is_digit(word[0]) && word.find_first_of("eE") == npos
                             ? decimal_in(word.substr(0, word.size() - 1))
                             : std::nullopt;
    if (!seconds || *seconds > 1e9) fail("expected a time in seconds, such as 10s or 0.25s");
    return Ticks(std::llround(*seconds * Ticks::period::den));
  }

  void add(Step step) {
    step.line = result_.lines.size();
    result_.steps.push_back(std::move(step));
  }

  Transcript result_;
  std::set<std::string> settings_;
  bool in_header_ = true;
  bool ended_ = false;
};

}  // namespace

Transcript parse(const std::string& name, std::string_view text) { return Parser(name).parse(text); }

std::string plain_form(std::string_view line) {
  std::string_view rest = line;
  const std::string_view word = take_word(rest);
  if (word == "@end") return end_line(ending_called(rest));
  const bool is_output = !line.starts_with('@');
  const bool is_row = line.starts_with("@|");
  const std::string bytes = is_output ? unescape(line)
                            : is_row  ? unescape(line.substr(2))
                                      : text_after(word, line);
  // No run gives such a line, whose escapes could take four times the room.
  if (bytes.size() > most_output) return std::string(line);
  return is_output ? output_line(bytes) : is_row ? screen_line(bytes) : printer_line(bytes);
}

std::string file_text(const Lines& lines, std::string_view newline) {
  const std::size_t size = lines.text().size() + lines.size() * (newline.size() - 1);
  if (size > largest_transcript) throw FileError("it would be larger than 16 MiB");
  std::string text;
  text.reserve(size);
  for (std::size_t index = 0; index < lines.size(); ++index) text.append(lines[index]).append(newline);
  return text;
}

std::string header(const Setup& setup, const Keyboard& keyboard, const fs::path& folder) {
  std::string text = fmt::format("{}{}\n", signature, version);
  const auto set = [&](std::string_view key, const std::string& value) {
    if (!value.empty()) text += labelled(key, value) + '\n';
  };
  // A link to a file keeps its own name, since a program may read what lies beside it.
  const auto from_folder = [&](const fs::path& path) {
    return (fs::relative(fs::absolute(path).parent_path(), folder) / path.filename()).lexically_normal();
  };
  if (!setup.program.empty()) set("program:", from_folder(setup.program));
  if (setup.program_number != 1) set("program-number:", std::to_string(setup.program_number));
  for (const std::string& overlay : setup.overlays) set("merge:", from_folder(overlay));
  for (const std::string& code : setup.code) set("load:", from_folder(code));
  for (const std::string& rom : setup.roms) set("rom:", from_folder(rom));
  set("dialect:", setup.dialect);
  set("terminal:", setup.terminal);
  set("encoding:", setup.encoding);
  if (setup.seed) set("seed:", std::to_string(*setup.seed));
  if (setup.uptime != 0) set("uptime:", std::to_string(setup.uptime));
  if (keyboard.live()) set("keyboard:", "live");
  if (keyboard.held_keys() != nullptr) set("held-keys:", "yes");
  if (setup.stay) set("repl:", "yes");
  return text + '\n';
}

std::string output_line(std::string_view shown) {
  const bool looks_special = !shown.empty() && sigils.find(shown[0]) != sigils.npos;
  return (looks_special ? "\\" : "") + escape(trim_back(shown, " "));
}

std::string input_line(std::string_view typed) { return labelled(">", typed); }
std::string printer_line(std::string_view printed) { return labelled("@printer", trim_back(printed, " ")); }
std::string screen_line(std::string_view row) { return "@|" + escape(trim_back(row, " ")); }

std::string end_line(Outcome::Kind kind) {
  return labelled("@end", std::ranges::find(endings, kind, &Ending::kind)->name);
}

std::string key_words(std::string_view bytes) {
  std::string words;
  for (std::size_t length = 0; !bytes.empty(); bytes.remove_prefix(length)) {
    const auto* named =
        std::ranges::find_if(named_keys, [&](const NamedKey& key) { return bytes.starts_with(key.bytes); });
    length = std::max<std::size_t>(printable_length(bytes), 1);
    words += ' ';
    if (named != named_keys.end()) {
      words += named->name;
      length = named->bytes.size();
    } else if (bytes[0] >= 1 && bytes[0] <= 26) {
      words += fmt::format("ctrl-{:c}", 'a' + bytes[0] - 1);
    } else {
      words += visible(bytes.substr(0, length));
    }
  }
  return words;
}

std::string change_words(const HeldKeys& before, const HeldKeys& after) {
  std::string words;
  // One that has lost its place in the order has come up and gone down again.
  auto next = after.begin();
  for (const std::string& key : before) {
    if (next != after.end() && *next == key) {
      ++next;
    } else {
      words += " -" + held_key_word(key);
    }
  }
  for (; next != after.end(); ++next) words += " +" + held_key_word(*next);
  return words;
}

std::string time_word(Ticks time) {
  const std::string digits = fmt::format("{}.{:02}", time.count() / 100, time.count() % 100);
  return fmt::format(" {}s", trim_back(trim_back(digits, "0"), "."));
}

}  // namespace typein::transcripts

#include "dialect/microsoft/gwbasic/file_devices.hpp"

#include <utility>

#include "dialect/microsoft/gwbasic/pc.hpp"
#include "dialect/microsoft/runtime.hpp"

namespace typein::microsoft {
namespace {

/// It shares its column with the device, but has a width of its own.
class DeviceFile : public File {
 public:
  explicit DeviceFile(Output& device) : File(Mode::Output), device_(device) { width = device.width; }

  void select() override { column = device_.column; }
  void new_line() override {
    device_.new_line();
    select();
  }

 protected:
  Output& device_;
};

class ScreenFile final : public DeviceFile {
 public:
  /// `is_dos_console` for CON, where DOS wraps whatever the width is.
  ScreenFile(PcScreen& screen, bool is_dos_console)
      : DeviceFile(screen), text_(screen.text), is_dos_console_(is_dos_console) {}

  void put(char c) override {
    if (is_full() && !is_control(c)) device_.put('\r');
    // A margin beyond the screen's edge is never reached, and the last column is written over.
    if (text_.overflows() && !is_dos_console_ && !is_control(c)) --text_.column;
    device_.put(c);
    select();
    item_filled_line_ = false;
  }

  // As on the screen itself, a plain PRINT that fills its line leaves a blank row.
  void new_line() override {
    if (item_filled_line_ && is_full()) put('\r');
    DeviceFile::new_line();
  }
  void print_string(std::string_view codes) override {
    if (width != unlimited && column != 0 && column + std::ssize(codes) > width) put('\r');
    write(codes);
    item_filled_line_ = is_full();
  }
  void print_number(const std::string& digits) override { print_string(digits + ' '); }
  void tab(int position) override {
    item_filled_line_ = false;
    DeviceFile::tab(position);
  }
  void next_zone() override {
    if (is_full()) put('\r');
    DeviceFile::next_zone();
  }

 private:
  bool is_full() const { return width != unlimited && column >= width; }

  pc::TextScreen& text_;
  bool is_dos_console_;
  bool item_filled_line_ = false;
};

class PrinterFile final : public DeviceFile {
 public:
  using DeviceFile::DeviceFile;

  // Programs open it with a width of 255, to send graphics that LPRINT would break into lines.
  void put(char c) override {
    const int usual_width = std::exchange(device_.width, width);
    device_.put(c);
    device_.width = usual_width;
    select();
  }
};

/// It does not echo.
class KeyboardFile final : public File {
 public:
  explicit KeyboardFile(Runtime& basic) : File(Mode::Input), basic_(basic) {}

  std::optional<char> get() override {
    if (at_end()) return std::nullopt;
    is_held_ = false;
    return key_;
  }
  void unget() override { is_held_ = true; }
  /// Enter sends none, and looking for one would wait for another key.
  void skip_line_feed() override {}

  bool at_end() override {
    if (!is_held_) key_ = basic_.editor.read_key();
    if (key_ == '\3') throw BasicError{Fault::BreakRepeat};
    is_held_ = true;
    return key_ == end_of_text;
  }
  int position() const override { return 0; }
  int length() const override { return 0; }

 private:
  Runtime& basic_;
  char key_ = 0;
  bool is_held_ = false;
};

class NullFile final : public File {
 public:
  using File::File;

  void put(char c) override { count_column(c); }
  std::optional<char> get() override { return std::nullopt; }
  void transfer(std::optional<int> /*number*/, Direction /*direction*/) override {}
  bool at_end() override { return true; }
  int position() const override { return 0; }
  int length() const override { return 0; }
};

}  // namespace

std::unique_ptr<File> open_device(Runtime& basic, DosDevice device, File::Mode mode) {
  using enum DosDevice;
  const bool reads = mode == File::Mode::Input;
  if (device == Absent) throw BasicError{device_unavailable};
  if (device == Null) return std::make_unique<NullFile>(mode);
  if (reads && (device == Keyboard || device == Console)) return std::make_unique<KeyboardFile>(basic);
  if ((device == Screen && mode == File::Mode::Output) || device == Console)
    return std::make_unique<ScreenFile>(pc_of(basic).video, device == Console);
  if (device == Printer && !reads) return std::make_unique<PrinterFile>(basic.printer);
  throw BasicError{Fault::BadFileMode};
}

}  // namespace typein::microsoft

#include "host/encodings.hpp"

#include <unicode/ucnv.h>

#include <algorithm>
#include <memory>

#include "base/error.hpp"

namespace typein {
namespace {

using Converter = std::unique_ptr<UConverter, decltype(&ucnv_close)>;

Converter open_converter(const std::string& encoding) {
  UErrorCode status = U_ZERO_ERROR;
  Converter converter(ucnv_open(encoding.c_str(), &status), ucnv_close);
  ucnv_setToUCallBack(converter.get(), UCNV_TO_U_CALLBACK_STOP, nullptr, nullptr, nullptr, &status);
  if (U_FAILURE(status) != 0) throw FileError("no encoding is called " + encoding);
  return converter;
}

/// In ICU's tables for the PC's code pages, three controls change places as they do on IBM's mainframes.
void undo_rotation_of_controls(std::string& text, UConverter* converter) {
  const char* control_z = "\x1A";
  UErrorCode status = U_ZERO_ERROR;
  ucnv_reset(converter);
  if (ucnv_getNextUChar(converter, &control_z, control_z + 1, &status) != 0x1C) return;
  for (char& c : text) c = c == '\x1C' ? '\x1A' : c == '\x7F' ? '\x1C' : c == '\x1A' ? '\x7F' : c;
}

}  // namespace

Decoded to_utf8(std::string_view bytes, const std::string& encoding, std::size_t most_bytes) {
  UErrorCode status = U_ZERO_ERROR;
  const char* marked =
      ucnv_detectUnicodeSignature(bytes.data(), static_cast<int>(bytes.size()), nullptr, &status);
  const std::string source = !encoding.empty() ? encoding : marked != nullptr ? marked : "UTF-8";

  const Converter converter = open_converter(source);
  constexpr std::size_t most_bytes_per_byte = 4;
  std::string text(std::min(most_bytes_per_byte * bytes.size(), most_bytes) + most_bytes_per_byte, '\0');
  char* written = text.data();
  const char* read = bytes.empty() ? "" : bytes.data();
  ucnv_convertEx(open_converter("UTF-8").get(), converter.get(), &written, text.data() + text.size(), &read,
                 read + bytes.size(), nullptr, nullptr, nullptr, nullptr, 1, 1, &status);
  text.resize(written - text.data());
  undo_rotation_of_controls(text, converter.get());
  return {std::move(text), source, U_SUCCESS(status) != 0};
}

}  // namespace typein

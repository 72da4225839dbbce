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

}  // namespace

Decoded to_utf8(std::string_view bytes, const std::string& encoding, std::size_t most_bytes) {
  UErrorCode status = U_ZERO_ERROR;
  const char* marked =
      ucnv_detectUnicodeSignature(bytes.data(), static_cast<int>(bytes.size()), nullptr, &status);
  const std::string source = !encoding.empty() ? encoding : marked != nullptr ? marked : "UTF-8";

  constexpr std::size_t most_bytes_per_byte = 4;
  std::string text(std::min(most_bytes_per_byte * bytes.size(), most_bytes) + most_bytes_per_byte, '\0');
  char* written = text.data();
  const char* read = bytes.empty() ? "" : bytes.data();
  ucnv_convertEx(open_converter("UTF-8").get(), open_converter(source).get(), &written,
                 text.data() + text.size(), &read, read + bytes.size(), nullptr, nullptr, nullptr, nullptr, 1,
                 1, &status);
  text.resize(written - text.data());
  return {std::move(text), source, U_SUCCESS(status) != 0};
}

}  // namespace typein

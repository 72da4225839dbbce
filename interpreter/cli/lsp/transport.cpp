// The protocol's framing: header rows, a blank row, and as many bytes as Content-Length says.
#include "cli/lsp/transport.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <memory>

#include "base/text.hpp"
#include "cli/lsp/server.hpp"
#include "dialect/dialect.hpp"

namespace typein::lsp {
namespace {

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// The assembler inherits standard input, and a source could have it include the editor's messages.
Stream take_standard_input() {
  Stream input(fdopen(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), "rb"), std::fclose);
  if (!input || std::freopen("/dev/null", "rb", stdin) == nullptr)
    throw FileError("cannot read standard input");
  return input;
}

/// Of a row that is far too long, only the end is kept. Nothing at the end of input.
std::optional<std::string> read_header_row(std::FILE* input) {
  constexpr std::size_t kept = 1024;
  std::string row;
  for (int c = 0; (c = std::getc(input)) != '\n'; row += static_cast<char>(c)) {
    if (c == EOF) return std::nullopt;
    if (row.size() == 2 * kept) row.erase(0, kept);
  }
  return std::string(trim(row));
}

struct Header {
  std::optional<std::size_t> length;
};

std::optional<Header> read_header(std::FILE* input) {
  constexpr std::string_view field = "content-length:";
  std::optional<Header> header;
  while (const std::optional<std::string> row = read_header_row(input)) {
    if (row->empty() && header) return header;
    if (!row->empty() && !header) header.emplace();
    // The field need not start its row, so that the next message is found after one of unknown length.
    if (const std::size_t at = lower_case(*row).rfind(field); at != npos)
      header->length = number_in<std::size_t>(trim(std::string_view(*row).substr(at + field.size())));
  }
  return std::nullopt;
}

void send(std::string_view message) {
  const std::string framed = fmt::format("Content-Length: {}\r\n\r\n{}", message.size(), message);
  std::fwrite(framed.data(), 1, framed.size(), stdout);
  std::fflush(stdout);
}

}  // namespace

int serve(const std::string& dialect) {
  if (!dialect.empty() && find_dialect(dialect) == nullptr)
    throw FileError("no dialect is called " + dialect);
  std::signal(SIGPIPE, SIG_IGN);
  const Stream input = take_standard_input();
  Server server(dialect, send);
  while (!server.has_exited() && std::ferror(stdout) == 0) {
    const std::optional<Header> header = read_header(input.get());
    if (!header) break;
    if (!header->length) {
      server.reject(ErrorCode::ParseError, "the header has no valid Content-Length");
    } else if (*header->length > Server::largest_message) {
      server.reject(ErrorCode::InvalidRequest, "the message is larger than 4 MiB");
      for (std::size_t left = *header->length; left > 0 && std::getc(input.get()) != EOF;) --left;
    } else {
      std::string message(*header->length, '\0');
      if (std::fread(message.data(), 1, message.size(), input.get()) != message.size()) break;
      server.receive(message);
    }
  }
  return server.exit_status();
}

}  // namespace typein::lsp

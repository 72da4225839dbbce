// The Language Server Protocol's messages, to and from the queries of tools/editor/.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

namespace typein::lsp {

enum class ErrorCode : std::int16_t {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
};

class Server {
 public:
  static constexpr std::size_t largest_message = std::size_t{4} << 20;
  using Sender = std::function<void(std::string_view message)>;

  Server(std::string dialect, Sender send);
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;
  ~Server();

  /// Sends the answer, and any findings, before it returns.
  void receive(std::string_view message);
  /// Answers a message that could not be read.
  void reject(ErrorCode code, std::string_view why);

  bool has_exited() const;
  int exit_status() const;

 private:
  class Methods;  ///< It keeps the JSON library, which is slow to compile, in one file.
  std::unique_ptr<Methods> methods_;
};

}  // namespace typein::lsp

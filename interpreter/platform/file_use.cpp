#include "platform/file_use.hpp"

#include <sys/socket.h>
#include <sys/stat.h>

#include <array>
#include <climits>

namespace typein {
namespace {

struct UseMessage {
  FileUse::Kind kind;
  FileVersion version;
  std::array<char, PATH_MAX> path{};
};

int use_socket = -1;

}  // namespace

FileVersion FileVersion::of(const std::filesystem::path& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return {};
  return {status.st_ino, status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

void report_use(FileUse::Kind kind, const std::filesystem::path& path) {
  if (use_socket < 0) return;
  UseMessage message{kind, FileVersion::of(path)};
  path.native().copy(message.path.data(), message.path.size() - 1);
  while (send(use_socket, &message, sizeof message, MSG_NOSIGNAL) < 0 && errno == EINTR) {
  }
}

FileUseChannel::FileUseChannel() {
  constexpr const char* failure = "cannot follow the files of a run";
  std::array ends{-1, -1};
  socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data());
  sender_ = {ends[0], failure};
  receiver_ = {ends[1], failure};
}

void FileUseChannel::start_reporting() {
  receiver_ = {};
  use_socket = sender_.get();
}

std::optional<FileUse> FileUseChannel::receive() {
  UseMessage message{};
  if (recv(receiver_.get(), &message, sizeof message, MSG_DONTWAIT) <= 0) return std::nullopt;
  return FileUse{message.kind, message.version, message.path.data()};
}

}  // namespace typein

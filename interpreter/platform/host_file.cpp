#include "platform/host_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>
#include <utility>

#include "base/error.hpp"

namespace typein {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t block_size = 0x4000;
constexpr mode_t read_and_write = 0666;

[[noreturn]] void fail(std::string_view action, const fs::path& path, std::string_view cause) {
  throw FileError("cannot " + std::string(action) + ' ' + path.string() + ": " + std::string(cause));
}

/// Standard output or standard error if it leads to that file, and otherwise -1.
int standard_stream_to(const struct stat& file) {
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat status {};
    if (fstat(stream, &status) == 0 && status.st_dev == file.st_dev && status.st_ino == file.st_ino)
      return stream;
  }
  return -1;
}

}  // namespace

std::string read_file(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  // A named pipe waits for its writer, and a signal may cut that short.
  while (!file.is_open() && errno == EINTR) file.open(path, std::ios::binary);
  std::string bytes;
  for (std::array<char, block_size> block; file && bytes.size() <= largest_file;) {
    bytes.append(block.data(), file.read(block.data(), block.size()).gcount());
  }
  if (bytes.size() > largest_file) fail("read", path, "it is larger than 16 MiB");
  if (!file.eof()) fail("read", path, std::strerror(errno));
  return bytes;
}

void replace_file(const fs::path& path, std::string_view bytes) {
  FileReplacement file(path);
  file.write(bytes);
  file.commit();
  file.check();
}

void make_private_folder(const fs::path& folder) {
  std::error_code ignored;
  if (fs::create_directories(folder, ignored)) fs::permissions(folder, fs::perms::owner_all, ignored);
}

fs::path resolved(const fs::path& path) {
  std::error_code error;
  return fs::weakly_canonical(fs::absolute(path, error), error);
}

bool is_same_file(const fs::path& first, const fs::path& second) {
  std::error_code error;
  if (!fs::exists(first, error)) return resolved(first) == resolved(second);
  return fs::is_regular_file(first, error) && fs::equivalent(first, second, error);
}

bool is_standard_stream(const fs::path& path) {
  struct stat status {};
  return stat(path.c_str(), &status) == 0 && standard_stream_to(status) >= 0;
}

int write_all(int descriptor, std::string_view bytes) noexcept {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return errno;
    if (count > 0) bytes.remove_prefix(count);
  }
  return 0;
}

int check_writable(const fs::path& path) noexcept {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || access(path.c_str(), W_OK) != 0) return errno;
  return (status.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0 ? EACCES : 0;
}

int write_at(const fs::path& path, std::size_t offset, std::string_view bytes, bool ends_file) noexcept {
  if (const int cause = check_writable(path); cause != 0 && !(cause == ENOENT && ends_file)) return cause;
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, read_and_write);
  if (file < 0) return errno;
  int cause = lseek(file, static_cast<off_t>(offset), SEEK_SET) < 0 ? errno : write_all(file, bytes);
  if (cause == 0 && ends_file && ftruncate(file, static_cast<off_t>(offset + bytes.size())) != 0)
    cause = errno;
  return close(file) != 0 && cause == 0 ? errno : cause;
}

FileReplacement::FileReplacement(const fs::path& path) : name_(path), target_(path) {
  struct stat old {};
  const bool exists = stat(path.c_str(), &old) == 0;
  if (exists && !S_ISREG(old.st_mode)) {
    descriptor_ = open(path.c_str(), O_WRONLY | O_CLOEXEC);
  } else if (const int stream = exists ? standard_stream_to(old) : -1; stream >= 0) {
    descriptor_ = fcntl(stream, F_DUPFD_CLOEXEC, 0);
  } else {
    error_ = exists ? check_writable(path) : 0;
    if (error_ != 0) return;
    replaces_file_ = exists;
    if (exists) target_ = fs::canonical(path);
    draft_ = target_.parent_path() / (".typein-" + std::to_string(std::random_device()()));
    // O_EXCL does not follow a link that has the draft's name.
    descriptor_ = open(draft_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, read_and_write);
    if (exists && descriptor_ >= 0) fchmod(descriptor_, old.st_mode & ACCESSPERMS);
  }
  if (descriptor_ < 0) error_ = errno;
}

void FileReplacement::write(std::string_view bytes) {
  if (unwritten_.size() + bytes.size() < block_size) {
    unwritten_ += bytes;
    return;
  }
  flush();
  if (error_ == 0) error_ = write_all(descriptor_, bytes);
}

void FileReplacement::rewrite_start(std::string_view bytes) {
  flush();
  if (error_ == 0 && !draft_.empty() && pwrite(descriptor_, bytes.data(), bytes.size(), 0) < 0)
    error_ = errno;
}

void FileReplacement::flush() noexcept {
  if (error_ == 0) error_ = write_all(descriptor_, unwritten_);
  unwritten_.clear();
}

void FileReplacement::commit() noexcept {
  if (descriptor_ < 0) return;
  flush();
  // After a power cut, the name must not lead to a file whose bytes never reached the disk.
  const bool has_bytes_at_risk = replaces_file_ && lseek(descriptor_, 0, SEEK_CUR) > 0;
  if (error_ == 0 && has_bytes_at_risk && fdatasync(descriptor_) != 0) error_ = errno;
  if (close(std::exchange(descriptor_, -1)) != 0 && error_ == 0) error_ = errno;
  if (draft_.empty()) return;
  if (error_ == 0 && rename(draft_.c_str(), target_.c_str()) != 0) error_ = errno;
  if (error_ != 0) unlink(draft_.c_str());
}

void FileReplacement::discard() noexcept {
  if (descriptor_ < 0) return;
  close(std::exchange(descriptor_, -1));
  if (!draft_.empty()) unlink(draft_.c_str());
}

void FileReplacement::check() const {
  if (error_ != 0) fail("write", name_, std::strerror(error_));
}

}  // namespace typein

// The files inside an archive, a disk image or the like.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "base/error.hpp"

namespace typein {

struct Member {
  std::string name;  ///< By which LOAD or OPEN finds it.
  std::string bytes;
  bool is_data = false;     ///< Its container says that it is no BASIC program.
  std::string folder = {};  ///< Empty, or ending in a slash.
  std::string fault = {};   ///< The message for one that is damaged, in a container that is otherwise sound.
  /// The whole disk or tape that it is on, if the machine has a drive for that.
  std::shared_ptr<const std::string> image = nullptr;
};

/// A small file can claim to hold a huge one, or the same one many times.
struct UnpackingLimit : FileError {
  UnpackingLimit(const std::string& name, const std::string& cause) : FileError(name + ": " + cause) {}
};

/// Counts files against the limits of what one file may unpack to. It throws UnpackingLimit.
class Tally {
 public:
  /// `name` is for messages.
  explicit Tally(std::string name) : name_(std::move(name)) {}

  void require_room(std::size_t size) const {
    if (files_ == 10'000) throw UnpackingLimit(name_, "it holds more than 10,000 files");
    if (size > std::size_t{16} << 20) throw UnpackingLimit(name_, "it holds a file of more than 16 MiB");
    if (size_ + size > std::size_t{64} << 20) throw UnpackingLimit(name_, "it unpacks to more than 64 MiB");
  }

  void count(const Member& member) {
    require_room(member.bytes.size());
    if (member.folder.size() + member.name.size() > 4096)
      throw UnpackingLimit(name_, "it holds a path of more than 4,096 bytes");
    ++files_;
    size_ += member.bytes.size() + member.name.size() + member.folder.size();
  }

 private:
  std::string name_;
  std::size_t files_ = 0;
  std::size_t size_ = 0;
};

struct Container {
  Container(std::string name, std::string_view kind) : format(kind), tally(std::move(name)) {}

  void add(Member member) {
    tally.count(member);
    members.push_back(std::move(member));
  }

  std::string_view format;  ///< Such as "zip".
  std::vector<Member> members;
  Tally tally;
};

}  // namespace typein

#include "session/transcripts/lines.hpp"

#include "base/visible.hpp"

namespace typein::transcripts {
namespace {

constexpr std::size_t longest_line = 1000;
constexpr std::size_t most_kept = 200;
constexpr std::size_t most_bytes = std::size_t{16} << 10;

}  // namespace

std::string clipped(std::string_view line) {
  return visible(line.substr(0, longest_line)) + (line.size() > longest_line ? "..." : "");
}

void Excerpt::add(std::string_view mark, std::string_view line) {
  if (kept_ == most_kept || text_.size() >= most_bytes) {
    ++left_out_;
  } else {
    text_.append(mark).append(clipped(line)) += '\n';
    ++kept_;
  }
}

std::string Excerpt::text() const {
  return left_out_ == 0 ? text_ : text_ + "and " + std::to_string(left_out_) + " more lines\n";
}

}  // namespace typein::transcripts

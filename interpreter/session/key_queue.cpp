#include "session/key_queue.hpp"

#include <algorithm>
#include <utility>

namespace typein {

void KeyQueue::type(TypedKey key) {
  events_.push_back({Kind::Text, std::move(key)});
  ++texts_;
}

std::optional<TypedKey> KeyQueue::take() {
  HeldKeys released;
  while (!events_.empty()) {
    if (events_.front().kind == Kind::Down && std::ranges::count(released, events_.front().key.bytes) != 0)
      break;
    Event event = std::move(events_.front());
    events_.pop_front();
    if (event.kind == Kind::Text) {
      --texts_;
      return std::move(event.key);
    }
    std::erase(held_, event.key.bytes);
    (event.kind == Kind::Down ? held_ : released).push_back(std::move(event.key.bytes));
  }
  return std::nullopt;
}

}  // namespace typein

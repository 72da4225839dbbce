#include "dialect/interpreter.hpp"

namespace typein {

Outcome::Kind Outcome::kind_of(Halt::Cause cause) {
  switch (cause) {
    case Halt::Cause::Exit: return Kind::Exited;
    case Halt::Cause::InputEnded: return Kind::InputEnded;
    case Halt::Cause::TimedOut: return Kind::TimedOut;
    case Halt::Cause::Unsupported: break;
  }
  return Kind::Failed;
}

}  // namespace typein

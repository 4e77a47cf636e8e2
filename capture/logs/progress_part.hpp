#pragma once

#include "base/callbacks.hpp"

namespace understudy {

/// For a step that takes a job from share `from` to share `to`. Never empty, though `whole` may be.
inline Progress part_of(const Progress& whole, double from, double to) {
  return [=](double share) {
    if (whole) whole(from + share * (to - from));
  };
}

}  // namespace understudy

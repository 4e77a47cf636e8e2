#pragma once

#include <span>
#include <string>

#include "app/console.hpp"
#include "base/files.hpp"
#include "report/page.hpp"

namespace understudy {

/// A stand-in, and what the demo has made of its play.
struct DemoTrainer {
  std::string name;
  fs::path takes;  ///< It has the first seat in each.
  fs::path clone;  ///< Learned from those.
};

/// Records fresh matches of the stand-in, the built-in AI, a clone that sees only its previous action and the real
/// clone, and puts each of the last three to the detector. Says the figures, adds them to `results`, and returns the
/// report's sections. Its files go into `folder`.
std::vector<Section> demonstrate_detector(const DemoTrainer& trainer, std::span<const char* const> opponents,
                                          std::uint64_t seed, const fs::path& folder, Console& console, Json& results);

}  // namespace understudy

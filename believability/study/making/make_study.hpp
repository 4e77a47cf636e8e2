#pragma once

#include <optional>
#include <string>
#include <vector>

#include "believability/study/making/footage.hpp"

namespace understudy {

/// Where one of these is set, it overrides the folder's study.toml, or the default.
struct StudyOrder {
  fs::path folder;
  std::optional<Protocol> protocol;
  std::optional<double> clip_seconds;
  std::optional<std::size_t> clips;
  std::optional<std::size_t> trials_per_judge;
  std::uint64_t seed = 1;
  unsigned threads = 0;
};

/// Throws Error if the folder holds a study that has real votes. Call it before spending time on footage.
void check_can_make(const StudyOrder& order);

struct MadeStudy {
  Study study;
  std::vector<std::string> leaks;  ///< See find_leaks().
};

/// Picks and renders clips, and writes the study. An earlier one in the folder stands until the new one is whole, and
/// clips that are already rendered, and whole, are kept.
MadeStudy make_study(const std::vector<Footage>& footage, const StudyOrder& order, const Studio& studio,
                     const Warn& warn, const Progress& progress);

}  // namespace understudy

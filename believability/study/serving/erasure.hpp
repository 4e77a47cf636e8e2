#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "believability/study/catalogue.hpp"

namespace understudy::serving {

/// What goes from a study with one person.
struct Erasure {
  std::vector<std::string> judges;  ///< Their codes.
  std::size_t votes = 0;
  std::size_t clips = 0;
  std::size_t invitations = 0;

  bool empty() const { return judges.empty() && votes + clips + invitations == 0; }
};

enum class Erase : std::uint8_t { only_count, for_good };

/// Erases the judge with this code or, failing that, each with this participant id: their answers, votes and
/// invitation, leaving no trace in the store's files. Works while the server runs.
Erasure erase_judge(const Study& study, const std::string& code_or_participant, Erase mode);

/// Erases each exhibit that shows this trainer or a clone of theirs, with its videos and all votes on it, and whatever
/// they did as a judge with a trainer's invitation. Throws Error if the server runs. If it is cut short, a second call
/// finishes it.
Erasure erase_trainer(const Study& study, const std::string& trainer, Erase mode);

/// Removes a file, if it is there; of a link, its target too. Throws Error if it cannot.
void erase_file(const fs::path& file);

/// Files in the folder that are no part of the study, such as reports and exports. Erasing leaves them alone.
std::vector<fs::path> stray_files(const Study& study);

}  // namespace understudy::serving

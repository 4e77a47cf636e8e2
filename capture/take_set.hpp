#pragma once

#include <functional>
#include <span>
#include <vector>

#include "base/callbacks.hpp"
#include "base/files.hpp"
#include "capture/take.hpp"

namespace understudy {

/// The files named, and the `.take` files in and under the folders named, each once, in path order.
/// Throws Error if a path is missing or holds no take.
std::vector<fs::path> find_takes(std::span<const fs::path> paths);

/// Loads the takes of find_takes() one at a time, so that memory follows the largest. Warns of interrupted takes,
/// of overlapping ones, and of copies, which it skips. Throws Error if one name has two kinds. An Error from `visit`
/// gets the file's name.
void for_each_take(std::span<const fs::path> paths, const std::function<void(Take&&, const fs::path&)>& visit,
                   const Warn& warn, const Progress& progress = {});

/// What to tell the user about a take that is `interrupted`.
std::string interruption_notice(const Take& take, const fs::path& file);

}  // namespace understudy

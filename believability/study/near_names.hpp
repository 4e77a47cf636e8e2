#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace understudy {

/// Those of `names` that may be another spelling of `name`, each in quotes: they differ from it only in case, spaces,
/// punctuation or a slip of typing. Names with different numbers in them, such as p1 and p2, are not near.
std::vector<std::string> near_names(std::string_view name, std::span<const std::string> names);

}  // namespace understudy

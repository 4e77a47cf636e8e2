#pragma once

#include <span>
#include <string_view>

namespace understudy {

/// One file of the judges' page, compiled into the program.
struct PageFile {
  std::string_view name;  ///< Such as "judge.js", without a slash.
  std::string_view content_type;
  std::string_view bytes;
};

/// The same for every study and every judge. The page itself is "index.html".
std::span<const PageFile> page_files();

}  // namespace understudy

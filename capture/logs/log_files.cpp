#include "capture/logs/log_files.hpp"

#include <set>

#include "base/error.hpp"
#include "base/text.hpp"

namespace understudy {

LogName name_of_log(const fs::path& log) {
  const bool gzip = lower_case(log.extension().string()) == ".gz";
  const fs::path plain = gzip ? log.stem() : log;
  const std::string extension = lower_case(plain.extension().string());
  LogName name{.stem = plain.stem().string(), .gzip = gzip};
  if (extension == ".csv") name.format = LogName::Format::csv;
  if (extension == ".tsv") name.format = LogName::Format::tsv;
  if (extension == ".jsonl" || extension == ".ndjson") name.format = LogName::Format::json;
  return name;
}

std::vector<std::string> find_logs(std::span<const fs::path> paths) {
  std::vector<std::string> logs;
  std::set<fs::path> seen;
  for (const fs::path& path : paths) {
    std::error_code error;
    std::set<fs::path> files;
    if (!fs::is_directory(path, error)) files.insert(path);
    for (const fs::path& file : fs::directory_iterator(path, error)) {
      const bool hidden = file.filename().string().starts_with('.');
      if (!hidden && name_of_log(file).format != LogName::Format::other) files.insert(file);
    }
    if (files.empty()) throw Error("{}: this folder holds no .csv, .tsv, .jsonl or .ndjson file", path.string());
    for (const fs::path& file : files) {
      const fs::path real = fs::canonical(file, error);
      if (seen.insert(error ? file : real).second) logs.push_back(file.string());
    }
  }
  return logs;
}

}  // namespace understudy

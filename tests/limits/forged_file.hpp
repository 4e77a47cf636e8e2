#pragma once

#include <string>
#include <string_view>

#include "base/chunk_file.hpp"

namespace understudy::test {

/// A take or graph with good checksums, which may hold what ChunkWriter refuses to write.
class ForgedFile {
 public:
  explicit ForgedFile(const FileFormat& format) : format_(format) {}

  /// The payload is compressed once, however often it is repeated.
  ForgedFile& add(std::string_view tag, std::string_view payload, std::size_t times = 1);
  fs::path save(const fs::path& path) const;

 private:
  FileFormat format_;
  std::string chunks_;
};

}  // namespace understudy::test

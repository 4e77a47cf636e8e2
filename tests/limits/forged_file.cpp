#include "tests/limits/forged_file.hpp"

#include <zlib.h>
#include <zstd.h>

#include "base/archive.hpp"

namespace understudy::test {
namespace {

constexpr std::size_t header_bytes = 24;

std::string little_endian(const auto&... numbers) { return pack(numbers...).substr(1); }

std::uint32_t crc_of(std::string_view bytes) {
  return static_cast<std::uint32_t>(crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size()));
}

std::string with_seal(const std::string& header, std::size_t offset) {
  return header + little_endian(crc_of(header) ^ static_cast<std::uint32_t>(offset));
}

}  // namespace

ForgedFile& ForgedFile::add(std::string_view tag, std::string_view payload, std::size_t times) {
  std::string stored(ZSTD_compressBound(payload.size()), '\0');
  stored.resize(ZSTD_compress(stored.data(), stored.size(), payload.data(), payload.size(), 1));
  const std::string header =
      std::string(tag) + little_endian(static_cast<std::uint32_t>(stored.size()),
                                       static_cast<std::uint32_t>(payload.size()), crc_of(stored));
  for (std::size_t i = 0; i < times; ++i) chunks_ += with_seal(header, header_bytes + chunks_.size()) + stored;
  return *this;
}

fs::path ForgedFile::save(const fs::path& path) const {
  const std::uint64_t length = header_bytes + chunks_.size();
  write_file(path, with_seal(std::string(format_.magic) + little_endian(format_.version, length), 0) + chunks_);
  return path;
}

}  // namespace understudy::test

#include "tests/fuzz/targets/plain_chunks.hpp"

#include <algorithm>

#include "base/archive.hpp"
#include "tests/fuzz/targets/scratch.hpp"

namespace understudy::fuzz {
namespace {

constexpr std::string_view chunk_mark = "\n##";
constexpr std::size_t tag_bytes = 4;
constexpr std::size_t length_bytes = 8;

/// Where the length of the payload's last string belongs; npos if it is left as it is.
std::size_t last_string_at(std::string_view tag, std::string_view payload) {
  if (tag == "FRMS") return 1 + 4 + 4;
  if (tag == "ATCH" && payload.size() > 1) return 1 + length_bytes + static_cast<unsigned char>(payload[1]);
  return std::string_view::npos;
}

}  // namespace

std::string plain_chunks_of(const fs::path& file, const FileFormat& format) {
  std::string plain;
  read_chunks(InputFile(file), format, OnDamage::refuse, [&](std::string_view tag, std::string_view payload) {
    std::string bytes(payload);
    if (const std::size_t at = last_string_at(tag, payload); at < bytes.size()) bytes.erase(at, length_bytes);
    plain.append(chunk_mark).append(tag).append(bytes);
  });
  return plain;
}

fs::path file_of_plain_chunks(std::string_view input, const FileFormat& format) {
  if (input.starts_with(format.magic)) return scratch_file("input", input);
  fs::path path = scratch_path("input");
  ChunkWriter file(path, format, path);
  for (std::size_t mark = input.find(chunk_mark); mark != std::string_view::npos;) {
    const std::size_t begin = mark + chunk_mark.size();
    mark = input.find(chunk_mark, begin);
    const std::string_view chunk = input.substr(begin, mark - begin);
    if (chunk.size() < tag_bytes) continue;
    const std::string_view tag = chunk.substr(0, tag_bytes);
    std::string payload(chunk.substr(tag_bytes));
    if (const std::size_t at = last_string_at(tag, payload); at <= payload.size())
      payload.insert(at, pack(std::uint64_t{payload.size() - at}).substr(1));
    file.write(tag, payload);
  }
  file.flush();
  if (!input.starts_with('!')) file.finish();
  return path;
}

}  // namespace understudy::fuzz

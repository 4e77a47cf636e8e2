#pragma once

#include <string>
#include <string_view>

#include "base/chunk_file.hpp"

/// Takes and graphs in a form that survives mutation, with no checksum, compression or outer length. Each chunk is
/// "\n##", its tag and its payload. Where the payload ends in a string of frames or an attachment, that has no length.
namespace understudy::fuzz {

std::string plain_chunks_of(const fs::path& file, const FileFormat& format);

/// A real file of those chunks, left unfinished if the input starts with '!'. An input that starts with the format's
/// magic is the file itself, so that the container is tried too.
fs::path file_of_plain_chunks(std::string_view input, const FileFormat& format);

}  // namespace understudy::fuzz

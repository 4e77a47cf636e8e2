#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "capture/track.hpp"

namespace understudy {

/// What each frame counts toward limits::values.
std::size_t values_per_frame(const Schema& schema);

/// Frames `begin` up to `end` as bytes that compress well, exactly. Throws Error at what decode_frames() would refuse.
std::string encode_frames(const Track& track, std::size_t begin, std::size_t end);

/// Appends `count` frames to the track. Throws Error if the bytes run out or a value does not fit its schema.
void decode_frames(std::string_view bytes, std::size_t count, Track& track);

}  // namespace understudy

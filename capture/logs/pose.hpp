#pragma once

#include "capture/schema.hpp"

namespace understudy {

/// The pose with its names as `schema` has them: headings lose their case on import. Throws Error unless each names a
/// number of its own.
Pose pose_in(const Schema& schema, Pose given);

}  // namespace understudy

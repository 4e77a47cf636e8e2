#pragma once

#include "agents/game.hpp"
#include "sim_boxing/rules/fight.hpp"

namespace understudy::boxing {

void draw_scene(Canvas& canvas, const Fight& fight, const Viewpoint& viewpoint);

}  // namespace understudy::boxing

#pragma once

#include "sim_wolf/drawing/model.hpp"
#include "sim_wolf/rules/policy.hpp"

namespace understudy::wolf::drawing {

/// From the top of its grip, pointing along y. One that is `cycling` has its slide back, or its barrels half turned.
Model weapon_model(Weapon weapon, bool cycling);
/// Where it ends, in the same space.
Vec3 tip_of(Weapon weapon);

}  // namespace understudy::wolf::drawing

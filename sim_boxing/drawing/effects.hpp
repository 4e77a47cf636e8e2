#pragma once

#include "sim_boxing/drawing/camera.hpp"
#include "sim_boxing/drawing/figure.hpp"

namespace understudy::boxing {

/// Whatever has just happened to a boxer: the burst of `attacker`'s blow, a word for it, the stars of a stun.
void draw_aftermath(Canvas& canvas, const Camera& camera, const Traces::Seat& attacker, const Boxer& boxer,
                    const Figure& figure);

/// Points out a boxer, from under their feet, where it hides nothing that they do.
void draw_mark(Canvas& canvas, const Camera& camera, const Boxer& boxer);

}  // namespace understudy::boxing

#include "sim_wolf/drawing/camera.hpp"

namespace understudy::wolf::drawing {

Camera::Camera(const World& world, const Traces& traces)
    : eye(in_tiles(world.hero.spot)), ahead(heading(in_radians(world.hero.facing))), right{-ahead.y, ahead.x} {
  eye.z = eye_height + 0.01F * swing_of(traces) * std::sin(2 * gait_of(traces));
  if (world.ending == World::Ending::died) eye.z = mixed(eye.z, 0.14F, ramp(real(frames_since_ending(world)), 0, 35));
  if (world.hero.weapon != Weapon::knife && world.hero.fired_at > traces.drawn_at) {
    flash = 0.7F * ramp(real(world.frame - world.hero.fired_at), 6, 0);
  }
}

}  // namespace understudy::wolf::drawing

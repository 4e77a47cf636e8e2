#pragma once

#include <span>

#include "sim_boxing/drawing/traces.hpp"

namespace understudy::boxing {

/// Looks at the boxers from the side that has seat 0 on the left.
class Camera {
 public:
  explicit Camera(const Traces& traces);

  /// Level, and pointing away from the viewer.
  Vec3 ahead() const { return ahead_; }
  /// Whether `point` is on the canvas, left to right, or within `margin` metres of it.
  bool sees(Vec3 point, float margin) const;

  Point project(Vec3 point) const;
  /// Canvas units to a metre at `point`.
  float scale(Vec3 point) const;

  /// These leave out whatever is behind the camera or too near it.
  void polygon(Canvas& canvas, std::span<const Vec3> outline, Colour colour) const;
  void rod(Canvas& canvas, Vec3 from, Vec3 to, float radius, Colour colour) const;
  /// A level circle.
  void disc(Canvas& canvas, Vec3 centre, float radius, Colour colour) const;

 private:
  float depth(Vec3 point) const { return dot(point - eye_, forward_); }
  /// Where the line between two points crosses the nearest depth that is drawn.
  Vec3 cut(Vec3 from, Vec3 to) const;

  Vec3 right_;
  Vec3 ahead_;
  Vec3 eye_;
  Vec3 forward_;
  Vec3 up_;
};

}  // namespace understudy::boxing

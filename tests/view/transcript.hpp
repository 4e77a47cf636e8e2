#pragma once

#include <string>

#include "view/scene.hpp"

namespace understudy::test {

/// Keeps the text that is drawn, with a bar after each piece.
struct Transcript final : Canvas {
  void polygon(std::span<const Point>, Colour) override {}
  void gradient(const Box&, Colour, Colour) override {}
  void image(const Box&, const Image&) override {}
  void text(std::string_view line, Point, const TextStyle&) override { all += std::string(line) + "|"; }
  float text_width(std::string_view, const TextStyle&) override { return 0; }

  std::string all;
};

inline std::string words_of(const Scene& scene) {
  Transcript transcript;
  scene.draw(transcript);
  return transcript.all;
}

}  // namespace understudy::test

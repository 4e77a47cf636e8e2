#pragma once

#include "agents/playback.hpp"
#include "view/overlay.hpp"
#include "view/scene.hpp"

namespace understudy {

/// Shows each seat under its player's name.
Viewpoint named_viewpoint(const Take& take);

/// A take with a timeline and transport keys. It starts playing at once and stops on the last frame.
class WatchScene final : public Scene {
 public:
  /// `playback` must outlive the scene, and have a frame at least. `first` is the index of the frame to start at.
  explicit WatchScene(Playback& playback, Overlay overlay = {}, std::size_t first = 0);

  void handle(const Event& event) override;
  void step() override;
  void draw(Canvas& canvas) const override;
  std::string title() const override;
  bool finished() const override { return finished_; }

  const Overlay& overlay() const { return overlay_; }

 private:
  void handle_switch(const std::string& key);
  void handle_key(const std::string& key);
  /// Shows the state after this many frames: 1 at least, so that there is always an action to show.
  void go_to(double position);
  std::int64_t frame_number() const;
  void draw_timeline(Canvas& canvas) const;
  void draw_actions(Canvas& canvas) const;
  void draw_keys(Canvas& canvas) const;

  Playback& playback_;
  Overlay overlay_;
  Viewpoint viewpoint_;
  Device device_ = Device::keyboard;  ///< The one last used, whose keys are shown.
  double position_ = 0;               ///< Between two frames in slow motion.
  double speed_ = 1;
  bool paused_ = false;
  bool scrubbing_ = false;  ///< The last click was on the timeline.
  bool finished_ = false;
};

}  // namespace understudy

#include "view/control_reader.hpp"

#include "tests/support/catch.hpp"
#include "tests/view/events.hpp"

namespace understudy::test {
namespace {

using Values = std::vector<std::int32_t>;

/// One axis from -100 to 100: A or Left, D, and the left stick, whose dead zone is a half.
struct Axis {
  static SeatBindings bindings() {
    const auto key = [](const char* name) { return find_input(Device::keyboard, name).value(); };
    return {
        {{.full = -100, .inputs = {{{key("A"), key("Left")}, {}}}}, {.full = 100, .inputs = {{{key("D")}, {stick()}}}}},
        0.5F};
  }

  static Input stick() { return find_input(Device::controller, "leftx+").value(); }
  void push(float level) { reader.handle({Event::Type::input, stick(), level, 0}); }

  Values frames(std::size_t count) {
    Values values(count);
    for (std::int32_t& value : values) reader.read({&value, 1});
    return values;
  }

  ControlReader reader{bindings()};
};

TEST_CASE_METHOD(Axis, "a tap between two frames lasts one frame") {
  tap(reader, "D");
  CHECK(frames(3) == Values{100, 0, 0});
}

TEST_CASE_METHOD(Axis, "two taps between two frames both count") {
  tap(reader, "D");
  tap(reader, "D");
  CHECK(frames(5) == Values{100, 0, 100, 0, 0});
}

TEST_CASE_METHOD(Axis, "taps in opposite directions do not cancel") {
  tap(reader, "A");
  tap(reader, "D");
  CHECK(frames(4) == Values{-100, 0, 100, 0});
}

TEST_CASE_METHOD(Axis, "a held key acts at once, and letting go for an instant counts") {
  reader.handle(key_event("D", true));
  CHECK(frames(2) == Values{100, 100});
  reader.handle(key_event("D", false));
  reader.handle(key_event("D", true));
  CHECK(frames(3) == Values{0, 100, 100});
}

TEST_CASE_METHOD(Axis, "a control is held while any of its keys is, and opposite keys cancel") {
  reader.handle(key_event("A", true));
  tap(reader, "Left");
  CHECK(frames(2) == Values{-100, -100});
  reader.handle(key_event("D", true));
  CHECK(frames(1) == Values{0});
}

TEST_CASE_METHOD(Axis, "a stick's travel past its dead zone spans the axis, with no lag") {
  push(0.49F);
  CHECK(frames(1) == Values{0});
  for (const float level : {0.55F, 0.6F, 0.75F}) push(level);
  CHECK(frames(1) == Values{50});
  for (const float level : {0.9F, 1.0F}) push(level);
  CHECK(frames(1) == Values{100});
}

TEST_CASE_METHOD(Axis, "a stick that trembles at the edge of its dead zone is one press") {
  for (const float level : {0.501F, 0.49F, 0.501F, 0.48F}) push(level);
  CHECK(frames(3) == Values{1, 1, 1});
  push(0.3F);
  CHECK(frames(1) == Values{0});
}

TEST_CASE_METHOD(Axis, "a chattering switch delays later input by a fifth of a second at most") {
  for (int i = 0; i < 1000; ++i) tap(reader, "D");
  frames(12);
  CHECK(frames(2) == Values{0, 0});
}

}  // namespace
}  // namespace understudy::test

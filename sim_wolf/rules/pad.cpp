#include "sim_wolf/rules/pad.hpp"

#include "sim_wolf/rules/geometry.hpp"

namespace understudy::wolf {
namespace {

enum Slot : std::uint8_t { walk_slot, strafe_slot, turn_slot, aim_slot, run_slot, fire_slot, use_slot, next_slot };
constexpr int first_weapon_slot = next_slot + 1;
constexpr int weapon_slots = 4;

// In the order of their indices, so that the first action is `idle`.
constexpr std::array walk_words{"", "forward", "back"};
constexpr std::array strafe_words{"", "right", "left"};
constexpr std::array turn_words{"", "nudge-right", "nudge-left", "turn-right", "turn-left", "spin-right", "spin-left"};
constexpr std::array trigger_words{"", "fire"};
constexpr int use_action = walk_words.size() * strafe_words.size() * turn_words.size() * trigger_words.size();

/// A stick that leans less than a quarter counts as at rest.
int lean_of(int axis) {
  if (std::abs(axis) < Pad::full / 4) return 0;
  return axis > 0 ? 1 : 2;
}

int swing_of(int tenths) {
  if (tenths == 0) return 0;
  const int size = (std::abs(tenths) >= 10 ? 1 : 0) + (std::abs(tenths) >= 30 ? 1 : 0);
  return 2 * size + (tenths > 0 ? 1 : 2);
}

std::string action_name(std::initializer_list<std::string_view> words) {
  std::string name;
  for (const std::string_view word : words) {
    if (!word.empty()) name.append(name.empty() ? "" : "+").append(word);
  }
  return name.empty() ? "idle" : name;
}

}  // namespace

std::vector<Control> schema_controls() {
  return {{"walk", -Pad::full, Pad::full},
          {"strafe", -Pad::full, Pad::full},
          {"turn", -Pad::full, Pad::full},
          {"aim", -Pad::most_aim, Pad::most_aim},
          {"run"},
          {"fire"},
          {"use"},
          {"next_weapon"},
          {"knife"},
          {"pistol"},
          {"submachine_gun"},
          {"machine_gun"}};
}

std::vector<std::string> schema_actions() {
  std::vector<std::string> names;
  for (const char* trigger : trigger_words) {
    for (const char* turn : turn_words) {
      for (const char* strafe : strafe_words) {
        for (const char* walk : walk_words) names.push_back(action_name({walk, strafe, turn, trigger}));
      }
    }
  }
  names.insert(names.end(), {"use", "next-weapon", "knife", "pistol", "submachine-gun", "machine-gun"});
  return names;
}

Pad read_pad(Controls controls) {
  Pad pad{.walk = controls[walk_slot],
          .strafe = controls[strafe_slot],
          .turn = controls[turn_slot],
          .aim = controls[aim_slot],
          .run = controls[run_slot] != 0,
          .fire = controls[fire_slot] != 0,
          .use = controls[use_slot] != 0,
          .next_weapon = controls[next_slot] != 0};
  for (int weapon = 0; weapon < weapon_slots; ++weapon) {
    if (controls[first_weapon_slot + weapon] != 0) pad.weapon = static_cast<Weapon>(weapon);
  }
  return pad;
}

void write_pad(const Pad& pad, std::span<std::int32_t> controls) {
  controls[walk_slot] = pad.walk;
  controls[strafe_slot] = pad.strafe;
  controls[turn_slot] = pad.turn;
  controls[aim_slot] = pad.aim;
  controls[run_slot] = pad.run;
  controls[fire_slot] = pad.fire;
  controls[use_slot] = pad.use;
  controls[next_slot] = pad.next_weapon;
  for (int weapon = 0; weapon < weapon_slots; ++weapon) {
    controls[first_weapon_slot + weapon] = pad.weapon == static_cast<Weapon>(weapon);
  }
}

int turn_of(const Pad& pad) {
  return pad.aim + divided(std::int64_t{pad.turn} * turn_rate(pad) * 10, std::int64_t{Pad::full} * fps);
}

ActionId action_of(const Pad& pad) {
  if (pad.weapon) return static_cast<ActionId>(use_action + 2 + static_cast<int>(*pad.weapon));
  if (pad.next_weapon) return use_action + 1;
  if (pad.use && !pad.fire) return use_action;
  const std::size_t hands = (pad.fire ? turn_words.size() : 0) + swing_of(turn_of(pad));
  return static_cast<ActionId>((hands * strafe_words.size() + lean_of(pad.strafe)) * walk_words.size() +
                               lean_of(pad.walk));
}

}  // namespace understudy::wolf

#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace understudy::wolf {

enum class Weapon : std::uint8_t { knife, pistol, submachine_gun, machine_gun };

/// From the most defensive to the most offensive, numbered as in the paper.
enum class Behaviour : std::uint8_t { retreat, strafe, stand, advance };

inline constexpr int full_guard_health = 25;
inline constexpr int full_health = 100;
inline constexpr int most_ammunition = 100;

/// What a guard goes by when it picks a behaviour: its own health, and what it makes of the player.
struct Glimpse {
  int own_health = full_guard_health;  ///< From 1.
  int player_health = full_health;
  Weapon weapon = Weapon::pistol;
  int ammunition = 0;

  bool operator==(const Glimpse&) const = default;
};

/// A network's answer to every glimpse, as whole numbers. A take stores this in place of the network, so that no
/// floating point decides how it replays.
struct Policy {
  /// A guard judges the player's health and ammunition to the nearest multiple of this.
  static constexpr int grain = 5;
  static constexpr int steps = full_health / grain + 1;
  static constexpr int size = full_guard_health * steps * 4 * steps;

  /// Twice the network's output: even for a whole behaviour, odd for anything between two.
  std::array<std::uint8_t, size> halves{};

  static constexpr int place_of(const Glimpse& glimpse) {
    const auto step = [](int value) { return std::clamp((value + grain / 2) / grain, 0, steps - 1); };
    const int own = std::clamp(glimpse.own_health, 1, full_guard_health) - 1;
    return ((static_cast<int>(glimpse.weapon) * full_guard_health + own) * steps + step(glimpse.player_health)) *
               steps +
           step(glimpse.ammunition);
  }

  /// Rounds up after an offensive behaviour, and down after a defensive one.
  Behaviour choose(const Glimpse& glimpse, Behaviour last) const {
    return static_cast<Behaviour>((halves[place_of(glimpse)] + (last >= Behaviour::stand ? 1 : 0)) / 2);
  }
};

}  // namespace understudy::wolf

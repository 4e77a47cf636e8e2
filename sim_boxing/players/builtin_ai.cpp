#include "sim_boxing/players/builtin_ai.hpp"

#include <algorithm>

#include "base/random.hpp"
#include "sim_boxing/rules/sight.hpp"

namespace understudy::boxing {
namespace {

/// Its attacks, taken in turn. No button follows itself, as it would have to be let go between.
constexpr std::array<std::array<Move, 2>, 4> drills{{
    {Move::jab, Move::cross},
    {Move::jab, Move::body_cross},
    {Move::jab, Move::cross},
    {Move::body_jab, Move::hook},
}};

constexpr int cover_frames = 18;
constexpr int withdraw_frames = 14;

/// Goes round approach, lead, follow, cover, withdraw, circle. A punch coming its way sends it to defend, and from
/// there to lead if the opponent is left open.
class BuiltinAi final : public Agent {
 public:
  BuiltinAi(const Skill& skill, std::uint64_t seed) : skill_(skill), random_(seed) {}

  void act(Situation situation, std::span<std::int32_t> controls) override {
    const Sight sight = read_sight(situation);
    if (is_halted(sight.move)) {
      enter(State::approach);
      return;
    }
    ++frames_;
    watch(sight);
    transition(sight);
    write_pad(output(), controls);
  }

 private:
  enum class State : std::uint8_t { approach, lead, follow, cover, withdraw, circle, defend };

  void enter(State state, Move move = Move::ready) {
    state_ = state;
    move_ = move;
    frames_ = 0;
  }

  bool takes_chance() { return random_.chance(skill_.insight, 100); }

  /// Decides, once for each punch, whether to answer it. A punch that keeps coming is seen sooner and more surely.
  void watch(const Sight& sight) {
    if (sight.opponent_phase != Phase::wind_up) return;
    const Move punch = sight.opponent_move;
    if (sight.opponent_frame == 0) {
      repeats_ = punch == last_punch_ ? std::min(repeats_ + 1, 5) : 0;
      last_punch_ = punch;
    }
    const int expected = std::max(0, repeats_ - 1);
    if (sight.opponent_frame != skill_.reaction - expected || sight.distance > range_of(punch) + 15) return;
    if (!random_.chance(skill_.defence + expected * skill_.insight / 2, 100)) return;

    Move answer = is_body_punch(punch) ? Move::block_low : Move::block_high;
    if (!is_body_punch(punch) && sight.stamina > 15 && (repeats_ > 2 || takes_chance())) {
      answer = punch == Move::uppercut ? Move::lean : Move::duck;
    }
    enter(State::defend, answer);
  }

  /// `punch`, or the same at the other height if the opponent has been guarding against it long enough to tell.
  Move aimed(Move punch, const Sight& sight) {
    if (!is_block(sight.opponent_move) || sight.opponent_frame < skill_.reaction || !takes_chance()) return punch;
    return sight.opponent_move == Move::block_high ? to_body(punch) : to_head(punch);
  }

  void attack(const Sight& sight) {
    drill_ = (drill_ + 1) % drills.size();
    enter(State::lead, aimed(drills[drill_][0], sight));
  }

  void follow_up(const Sight& sight) {
    Move punch = sight.opponent_move == Move::stunned ? Move::uppercut : drills[drill_][1];
    if (sight.distance > range_of(punch)) punch = Move::cross;
    if (sight.phase == Phase::recovery && sight.distance <= range_of(punch) && random_.chance(skill_.follows, 100)) {
      enter(State::follow, aimed(punch, sight));
    } else {
      enter(State::cover);
    }
  }

  void strike_back(const Sight& sight) {
    const bool in_range = sight.distance <= range_of(Move::cross);
    if (in_range && sight.opponent_phase == Phase::missed && sight.stamina > 10) {
      enter(State::follow, Move::cross);
    } else if (in_range && sight.stamina >= skill_.reserve && (repeats_ > 2 || takes_chance())) {
      attack(sight);
    } else {
      enter(State::withdraw);
    }
  }

  void transition(const Sight& sight) {
    const bool free = sight.busy <= 1;
    const bool hurt = is_reeling(sight.move);
    switch (state_) {
      case State::approach:
        if (free && sight.distance <= range_of(Move::cross) - 8) attack(sight);
        break;
      case State::lead:
        if (hurt) {
          enter(State::cover);
        } else if (free) {
          follow_up(sight);
        }
        break;
      case State::follow:
        if (hurt || free) enter(State::cover);
        break;
      case State::cover:
        if (free && frames_ >= cover_frames) enter(State::withdraw);
        break;
      case State::withdraw:
        if (frames_ >= withdraw_frames) {
          enter(State::circle);
          side_ = sight.open_side;
          wait_ = random_.between(skill_.patience / 2, skill_.patience * 3 / 2);
        }
        break;
      case State::circle:
        if (frames_ >= wait_ && sight.stamina >= skill_.reserve) enter(State::approach);
        break;
      case State::defend:
        if (hurt) {
          enter(State::cover);
        } else if (free && sight.opponent_phase != Phase::wind_up && sight.opponent_phase != Phase::active) {
          strike_back(sight);
        }
        break;
    }
  }

  Pad output() const {
    switch (state_) {
      case State::approach: return {.advance = 1};
      case State::cover: return pad_for(Move::block_high);
      case State::withdraw: return {.advance = -1};
      case State::circle: return {.circle = side_ == Side::left ? -1 : 1};
      default: return pad_for(move_);
    }
  }

  const Skill& skill_;
  Random random_;
  State state_ = State::approach;
  Move move_ = Move::ready;  ///< The punch or defence of this state.
  int frames_ = 0;           ///< In this state.
  int wait_ = 0;             ///< Frames to circle for.
  std::size_t drill_ = 0;
  Side side_ = Side::left;
  Move last_punch_ = Move::ready;  ///< The opponent's.
  int repeats_ = 0;
};

}  // namespace

std::unique_ptr<Agent> make_builtin_ai(const Skill& skill, std::uint64_t seed) {
  return std::make_unique<BuiltinAi>(skill, seed);
}

}  // namespace understudy::boxing

#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "believability/style/one_game.hpp"
#include "capture/take.hpp"

namespace understudy {

/// What gets a profile of its own.
enum class Unit : std::uint8_t { player, track };

std::string_view name_of(Unit unit);

/// Time, memory and similarity.csv all grow with the square of their number.
inline constexpr std::size_t most_profiles = 10'000;

/// With fewer pairs than this, a profile owes much to chance.
inline constexpr std::uint64_t few_pairs = 100;

/// The actions of two successive samples: a bigram.
struct ActionPair {
  std::string first;
  std::string second;

  auto operator<=>(const ActionPair&) const = default;
};

/// How often one player, or one track, has each pair of actions.
struct Profile {
  struct Count {
    std::size_t pair = 0;  ///< An index into Profiles::pairs.
    std::uint64_t times = 0;

    auto operator<=>(const Count&) const = default;
  };

  std::string name;  ///< The player's; of a track, "PLAYER @ MATCH". No two are the same.
  Player player;
  std::uint64_t tracks = 0;
  std::uint64_t pairs = 0;    ///< The sum of the counts.
  std::vector<Count> counts;  ///< In the order of Profiles::pairs, without zeros.

  bool has_little_play() const { return pairs < few_pairs; }
  bool operator==(const Profile&) const = default;
};

/// All that is in name order, so nothing depends on the order of the takes.
struct Profiles {
  std::string game;
  Unit unit = Unit::player;
  std::uint64_t takes = 0;
  std::vector<ActionPair> pairs;
  std::vector<Profile> compared;
  std::vector<Profile> left_out;  ///< Those without a single pair.

  bool operator==(const Profiles&) const = default;
};

/// Counts pairs take by take, keeping only the counts. It matches actions by name.
class ProfileCounter {
 public:
  explicit ProfileCounter(Unit unit) : unit_(unit) {}

  /// Throws Error if the take is of another game than those before it, or brings more than most_profiles.
  void add(const Take& take);
  Profiles finish() const;

 private:
  struct Tally {
    Player player;
    std::uint64_t tracks = 0;
    std::map<std::size_t, std::uint64_t> times;  ///< By the number that pairs_ gives.
  };

  Tally& tally_for(const Track& track, const std::string& match);

  Unit unit_;
  std::uint64_t takes_ = 0;
  OneGame game_;
  std::map<ActionPair, std::size_t> pairs_;
  std::multimap<std::string, Tally> tallies_;
};

}  // namespace understudy

#include "believability/study/making/picker.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/error.hpp"
#include "base/random.hpp"

namespace understudy {
namespace {

/// Compared from the first figure on, so each matters only between equals in those before it.
using Cost = std::array<std::size_t, 6>;

std::vector<Cut> cuts_of(std::span<const Footage> footage, double seconds, Random& random) {
  std::vector<Cut> cuts;
  for (std::size_t i = 0; i < footage.size(); ++i) {
    const double whole = footage[i].seconds;
    if (!footage[i].is_take()) {
      cuts.push_back({i, 0, std::min(whole, seconds)});
      continue;
    }
    const auto count = static_cast<int>(whole / seconds);
    for (int part = 0; part < count; ++part) {
      const double room = whole / count;
      const double from = part * room + random.uniform() * (room - seconds);
      cuts.push_back({i, from, seconds, static_cast<int>(3 * (from + seconds / 2) / whole)});
    }
  }
  random.shuffle(cuts);
  return cuts;
}

class Picker {
 public:
  Picker(std::span<const Footage> footage, Kind reference, std::vector<Cut> cuts)
      : footage_(footage), reference_(reference), left_(std::move(cuts)), by_footage_(footage.size()) {
    for (const Cut& cut : left_) {
      for (std::size_t seat = 0; seat < players(cut).size(); ++seat) {
        if (!is_reference(cut, seat)) continue;
        ++reference_appearances_;
        reference_settings_.insert(setting_of(cut, seat));
      }
    }
  }

  std::optional<Pick> next_clip() {
    const auto cut = take_cheapest(
        [&](const Cut& candidate, std::size_t seat) { return seat == 0 ? clip_cost(candidate) : std::nullopt; });
    if (!cut) return std::nullopt;
    for (std::size_t seat = 0; seat < players(*cut).size(); ++seat) count(*cut, seat);
    return Pick{{{cut->footage, cut->from, cut->seconds, cut->moment}}};
  }

  std::optional<Pick> next_pair() {
    const auto other = take_cheapest([&](const Cut& cut, std::size_t seat) -> std::optional<Cost> {
      if (is_reference(cut, seat)) return std::nullopt;
      const Cost own = seat_cost(cut, seat);
      return Cost{own[0], reference_settings_.contains(setting_of(cut, seat)) ? 0U : 1U, own[1], own[2],
                  by_footage_[cut.footage]};
    });
    if (!other) return std::nullopt;
    const Setting wanted = setting_of(*other, *other->judged);
    const auto human = take_cheapest([&](const Cut& cut, std::size_t seat) -> std::optional<Cost> {
      if (!is_reference(cut, seat)) return std::nullopt;
      const Setting setting = setting_of(cut, seat);
      return Cost{setting.label != wanted.label,
                  cut.footage == other->footage,
                  setting.opponent != wanted.opponent,
                  cut.moment != other->moment,
                  by_player_[players(cut)[seat].player.name],
                  by_footage_[cut.footage]};
    });
    if (!human) return std::nullopt;
    count(*other, *other->judged);
    count(*human, *human->judged);
    return Pick{{*human, *other}};
  }

 private:
  /// What a judge can see of a player's circumstances.
  struct Setting {
    std::string_view label;
    std::string_view opponent;

    auto operator<=>(const Setting&) const = default;
  };

  struct KindCounts {
    std::size_t all = 0;
    std::map<std::string_view, std::size_t> by_label;
    std::array<std::size_t, 3> by_moment{};
  };

  const std::vector<Appearance>& players(const Cut& cut) const { return footage_[cut.footage].players; }
  bool is_reference(const Cut& cut, std::size_t seat) const { return players(cut)[seat].player.kind == reference_; }

  Setting setting_of(const Cut& cut, std::size_t seat) const {
    const std::vector<Appearance>& all = players(cut);
    return {all[seat].label,
            all.size() > 1 ? all[(seat + 1) % all.size()].player.name : footage_[cut.footage].opponent};
  }

  Cost seat_cost(const Cut& cut, std::size_t seat) {
    const Appearance& one = players(cut)[seat];
    KindCounts& kind = by_kind_[one.player.kind];
    return {kind.all, kind.by_label[one.label], kind.by_moment[cut.moment] + by_player_[one.player.name]};
  }

  /// None if it would only add to kinds that already outnumber all that there is of the reference.
  std::optional<Cost> clip_cost(const Cut& cut) {
    Cost cost{0, 0, 0, by_footage_[cut.footage]};
    bool wanted = !footage_[cut.footage].is_take();
    for (std::size_t seat = 0; seat < players(cut).size(); ++seat) {
      const Cost own = seat_cost(cut, seat);
      for (std::size_t i = 0; i < 3; ++i) cost[i] += own[i];
      // A kind that is in the clip twice is one further ahead by its second seat.
      for (std::size_t earlier = 0; earlier < seat; ++earlier) {
        cost[0] += players(cut)[earlier].player.kind == players(cut)[seat].player.kind ? 1 : 0;
      }
      wanted = wanted || own[0] < reference_appearances_;
    }
    return wanted ? std::optional(cost) : std::nullopt;
  }

  void count(const Cut& cut, std::size_t seat) {
    const Appearance& one = players(cut)[seat];
    KindCounts& kind = by_kind_[one.player.kind];
    ++kind.all;
    ++kind.by_label[one.label];
    ++kind.by_moment[cut.moment];
    ++by_player_[one.player.name];
    ++by_footage_[cut.footage];
  }

  /// Of equals, the first in the shuffled order.
  std::optional<Cut> take_cheapest(const std::function<std::optional<Cost>(const Cut&, std::size_t seat)>& cost_of) {
    std::optional<Cost> least;
    std::pair<std::size_t, std::size_t> best;
    for (std::size_t i = 0; i < left_.size(); ++i) {
      for (std::size_t seat = 0; seat < players(left_[i]).size(); ++seat) {
        const std::optional<Cost> cost = cost_of(left_[i], seat);
        if (!cost || (least && *least <= *cost)) continue;
        least = cost;
        best = {i, seat};
      }
    }
    if (!least) return std::nullopt;
    Cut cut = left_[best.first];
    cut.judged = best.second;
    left_.erase(left_.begin() + static_cast<std::ptrdiff_t>(best.first));
    return cut;
  }

  std::span<const Footage> footage_;
  Kind reference_;
  std::vector<Cut> left_;
  std::size_t reference_appearances_ = 0;
  std::set<Setting> reference_settings_;
  std::map<Kind, KindCounts> by_kind_;
  std::map<std::string_view, std::size_t> by_player_;
  std::vector<std::size_t> by_footage_;
};

std::vector<Pick> pick_from(std::span<const Footage> footage, std::vector<Cut> cuts, Protocol protocol,
                            std::size_t most) {
  Picker picker(footage, reference_kind(footage), std::move(cuts));
  std::vector<Pick> picks;
  while (picks.size() < most) {
    std::optional<Pick> pick = protocol == Protocol::pair ? picker.next_pair() : picker.next_clip();
    if (!pick) break;
    picks.push_back(std::move(*pick));
  }
  return picks;
}

bool compares_kinds(std::span<const Footage> footage, std::span<const Pick> picks) {
  const Kind reference = reference_kind(footage);
  std::set<bool> sides;
  for (const Pick& pick : picks) {
    for (const Cut& cut : pick.cuts) {
      for (const Appearance& one : footage[cut.footage].players) sides.insert(one.player.kind == reference);
    }
  }
  return sides.size() == 2;
}

}  // namespace

Kind reference_kind(std::span<const Footage> footage) {
  std::set<Kind> kinds;
  for (const Footage& one : footage) {
    for (const Appearance& appearance : one.players) kinds.insert(appearance.player.kind);
  }
  if (kinds.empty() || *kinds.begin() > Kind::scripted) {
    throw Error("there is no human in this play to compare the others with, nor a scripted stand-in to rehearse with");
  }
  if (kinds.size() == 1)
    throw Error("every player here is {}; a study also needs a clone or a bot", name_of(*kinds.begin()));
  return *kinds.begin();
}

std::vector<Pick> pick_exhibits(std::span<const Footage> footage, const ClipSettings& settings, std::uint64_t seed) {
  Random random(seed);
  std::vector<Cut> cuts = cuts_of(footage, settings.seconds, random);
  std::vector<Pick> picks;
  std::vector<Pick> practice;
  if (footage.front().is_take()) {
    // One for practice and one for an attention check, but the real trials come first.
    const std::size_t wanted = settings.protocol == Protocol::pair ? settings.count / 2 : settings.count;
    picks = pick_from(footage, std::move(cuts), settings.protocol, wanted + (wanted < 10 ? 1 : 2));
    const std::size_t real = picks.size() < 3 ? std::min(wanted, picks.size()) : std::min(wanted, picks.size() - 1);
    practice.assign(picks.begin() + static_cast<std::ptrdiff_t>(real), picks.end());
    picks.resize(real);
  } else {
    const auto kept =
        std::ranges::stable_partition(cuts, [&](const Cut& cut) { return !footage[cut.footage].practice; });
    practice = pick_from(footage, {kept.begin(), kept.end()}, settings.protocol, footage.size());
    picks = pick_from(footage, {cuts.begin(), kept.begin()}, settings.protocol, footage.size());
  }
  if (!compares_kinds(footage, picks)) return {};
  for (Pick& pick : practice) picks.push_back({std::move(pick.cuts), true});
  return picks;
}

}  // namespace understudy

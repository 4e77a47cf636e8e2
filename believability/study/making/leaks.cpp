#include "believability/study/making/leaks.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

#include <fmt/core.h>

#include "base/text.hpp"

namespace understudy {
namespace {

/// A judged player in a real trial.
struct Sighting {
  Kind kind = Kind::human;
  std::string label;
  std::string opponent;
  std::string format;
  double seconds = 0;
};

/// Finds a value that at least nine in ten of one kind have, and at most two in three of some other kind.
void check_trait(std::span<const Sighting> sightings, std::string Sighting::*trait, std::string_view phrase,
                 std::string_view remedy, std::vector<std::string>& leaks) {
  std::map<Kind, std::map<std::string, std::size_t>> counts;
  std::map<Kind, std::size_t> totals;
  for (const Sighting& sighting : sightings) {
    ++counts[sighting.kind][sighting.*trait];
    ++totals[sighting.kind];
  }
  std::vector<std::string> cases;
  for (const auto& of_kind : counts) {
    const std::size_t total = totals[of_kind.first];
    const auto commonest =
        *std::ranges::max_element(of_kind.second, {}, [](const auto& entry) { return entry.second; });
    const bool others_differ = std::ranges::any_of(counts, [&](const auto& other) {
      const auto same = other.second.find(commonest.first);
      return same == other.second.end() || 3 * same->second <= 2 * totals[other.first];
    });
    if (commonest.first.empty() || total < 2 || 10 * commonest.second < 9 * total || !others_differ) continue;
    cases.push_back(fmt::format("{} players {} {} ({} of {} times)", name_of(of_kind.first), phrase, commonest.first,
                                commonest.second, total));
  }
  if (!cases.empty()) leaks.push_back(fmt::format("{}; {}", listed(cases), remedy));
}

void check_lengths(std::span<const Sighting> sightings, std::vector<std::string>& leaks) {
  std::map<Kind, std::pair<double, double>> sums;
  for (const Sighting& sighting : sightings) {
    sums[sighting.kind].first += sighting.seconds;
    ++sums[sighting.kind].second;
  }
  const auto mean = [](const auto& entry) { return entry.second.first / entry.second.second; };
  const auto [shortest, longest] = std::ranges::minmax_element(sums, {}, mean);
  if (mean(*longest) <= 1.05 * mean(*shortest)) return;
  leaks.push_back(
      fmt::format("{} players have longer clips ({:.1f} s on average) than {} players ({:.1f} s); --clip-seconds "
                  "{:.1f} cuts all alike",
                  name_of(longest->first), mean(*longest), name_of(shortest->first), mean(*shortest),
                  std::floor(10 * std::ranges::min(sightings, {}, &Sighting::seconds).seconds) / 10));
}

/// As a whole word, in any letter case.
bool mentions(std::string_view text, std::string_view word) {
  const auto spaced = [](std::string_view words) {
    std::string lower = lower_case(words);
    std::ranges::replace_if(
        lower, [](unsigned char c) { return std::ispunct(c) != 0; }, ' ');
    return " " + lower + " ";
  };
  return spaced(text).find(spaced(word)) != std::string::npos;
}

}  // namespace

std::vector<std::string> find_leaks(const Catalogue& catalogue, const std::map<std::string, std::string>& formats,
                                    const std::map<std::string, std::string>& opponents) {
  std::vector<Sighting> sightings;
  std::set<std::string> telling_labels;
  for (const Exhibit& exhibit : catalogue.exhibits) {
    for (const StudyClip& clip : exhibit.clips) {
      const auto format = formats.find(clip.id);
      for (std::size_t i = 0; i < clip.players.size(); ++i) {
        const Appearance& one = clip.players[i];
        if (!one.judged || exhibit.practice) continue;
        std::string opponent = opponents.contains(clip.id) ? opponents.at(clip.id) : "";
        if (clip.players.size() == 2) opponent = clip.players[1 - i].player.name;
        sightings.push_back(
            {one.player.kind, one.label, opponent, format == formats.end() ? "" : format->second, clip.seconds});
        if (mentions(one.label, one.player.name) || mentions(one.label, name_of(one.player.kind)))
          telling_labels.insert('"' + one.label + '"');
      }
    }
  }
  std::vector<std::string> leaks;
  if (sightings.empty()) return leaks;
  check_trait(sightings, &Sighting::label, "are always in one corner,", "record each kind in every corner", leaks);
  check_trait(sightings, &Sighting::opponent, "always meet one opponent,",
              "let every kind meet the same mix of opponents", leaks);
  check_trait(sightings, &Sighting::format, "always come from video of",
              "that can still show after re-encoding, so capture all kinds alike", leaks);
  check_lengths(sightings, leaks);
  if (!telling_labels.empty()) {
    leaks.push_back(fmt::format("judges see the label {}, which says who is playing; use a place or a colour",
                                listed(std::vector(telling_labels.begin(), telling_labels.end()), "and", 3)));
  }
  return leaks;
}

}  // namespace understudy

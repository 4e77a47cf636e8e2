#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "believability/style/profiles.hpp"

namespace understudy {

enum class Measure : std::uint8_t {
  cosine,
  dot,             ///< The paper's: the product of two vectors of shares.
  jensen_shannon,  ///< 1 less the divergence, in bits.
  situation,       ///< Morisita's index of the actions, within the situations that both met.
};

inline constexpr std::array all_measures{Measure::cosine, Measure::dot, Measure::jensen_shannon, Measure::situation};

std::string_view name_of(Measure measure);

/// Under `situation`, the weight by which an overlap falls short of this goes to the actions regardless of situation.
inline constexpr double least_overlap = 0.2;

/// What `measure` counts of a profile or a Profile::Match: responses or pairs.
template <class Play>
const Occurrences& counted_by(Measure measure, const Play& play) {
  return measure == Measure::situation ? play.responses : play.counts;
}

/// Some play, made ready to compare under one measure.
struct Style {
  struct Share {
    std::size_t index = 0;
    double value = 0;
    double entropy = 0;  ///< -value × log2(value), under jensen_shannon.
  };
  /// The shares that add up to 1: those of one situation, or all.
  struct Part {
    std::size_t end = 0;  ///< Of its shares, which begin where the last part's end.
    double weight = 0;    ///< Its share of the play. 0 if it has too few samples.
    double square = 0;    ///< The sum of its squared shares.
    double repeat = 0;    ///< The chance that two different samples agree: `square` without its bias.
    /// 1 over its situation's predictability, or the situations that leave no choice would drown the rest.
    double gain = 1;
  };

  std::vector<Share> shares;
  std::vector<Part> parts;  ///< Under `situation`, one for each and a last for all together. Otherwise one.
};

/// `counts` are some of what counted_by() gives, and not empty.
Style style_of(const Profiles& profiles, Measure measure, const Occurrences& counts);

/// Compares one style with many.
class StyleComparer {
 public:
  /// `style` must outlive it.
  StyleComparer(Measure measure, const Style& style);

  double similarity(const Style& other) const;

 private:
  double product(const Style& other, std::size_t begin, std::size_t end) const;
  double jensen_shannon(const Style& other) const;
  double morisita(const Style& other) const;

  Measure measure_;
  const Style& style_;
  std::vector<Style::Share> by_index_;
};

/// What clustering and "most like" go by. Under cosine and situation it is 1 less the similarity, and under
/// jensen_shannon the root of that. Under dot, where one can score higher against a repetitive player than against
/// oneself, it is the length of the straight line between the two vectors.
double distance_from(Measure measure, double similarity, const Style& a, const Style& b);

/// The share of play that two have in common by situation: the sum over situations of the lesser share.
double overlap_of(const Style& a, const Style& b);

}  // namespace understudy

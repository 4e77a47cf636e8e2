#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "believability/style/profiles.hpp"
#include "believability/style/symmetric_matrix.hpp"

namespace understudy {

enum class Measure : std::uint8_t {
  cosine,
  dot,  ///< The paper's: the product of two vectors of shares.
};

std::string_view name_of(Measure measure);

/// How alike every two of Profiles::compared are.
class Similarities {
 public:
  Similarities(const Profiles& profiles, Measure measure);

  Measure measure() const { return measure_; }
  std::size_t size() const { return values_.size(); }
  double operator()(std::size_t a, std::size_t b) const { return values_(a, b); }

  /// What clustering and "most like" go by; 0 only between equal styles. Under cosine it is 1 less the similarity.
  /// Under dot, where one can score higher against a repetitive player than against oneself, it is the length of the
  /// straight line between the two vectors.
  double distance(std::size_t a, std::size_t b) const;

 private:
  Measure measure_;
  SymmetricMatrix values_;
  std::vector<double> diagonal_;  ///< Of values_, kept together for the cache's sake.
};

/// A pair of actions, and its mean share of the play of some profiles and of all the others.
struct Habit {
  ActionPair pair;
  double share = 0;
  double others_share = 0;  ///< 0 if there are no others.
};

/// For each group of indices into Profiles::compared, up to `most` pairs whose share in it most exceeds their share
/// outside it.
std::vector<std::vector<Habit>> distinctive_habits(const Profiles& profiles,
                                                   std::span<const std::vector<std::size_t>> groups, std::size_t most);

}  // namespace understudy

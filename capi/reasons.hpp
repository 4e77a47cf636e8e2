#pragma once

#include <string>
#include <vector>

#include "capi/boundary.hpp"
#include "capture/acting_graph.hpp"
#include "replay/explanation.hpp"

namespace understudy::capi {

/// An Explanation in the form that C reads. It points into itself and into the graph.
class Reasons {
 public:
  Reasons(const Explanation& told, const ActingGraph& graph, std::uint32_t chosen);
  Reasons(const Reasons&) = delete;
  Reasons& operator=(const Reasons&) = delete;

  const understudy_explanation& view() const { return view_; }

 private:
  std::string text_;
  std::vector<understudy_candidate> candidates_;
  understudy_explanation view_;
};

}  // namespace understudy::capi

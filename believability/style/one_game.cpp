#include "believability/style/one_game.hpp"

#include <algorithm>

#include "base/error.hpp"

namespace understudy {
namespace {

bool mostly_shared(const std::vector<std::string>& a, const std::vector<std::string>& b) {
  const auto shared = std::ranges::count_if(a, [&](const auto& name) { return std::ranges::binary_search(b, name); });
  return 2 * static_cast<std::size_t>(shared) >= std::min(a.size(), b.size());
}

}  // namespace

void OneGame::add(const Schema& schema) {
  if (roles_.empty()) {
    name_ = schema.game;
    turn_based_ = schema.turn_based();
  }
  constexpr std::string_view advice = "analyze one game at a time";
  if (schema.game != name_) {
    throw Error(R"(this take is of "{}" but earlier ones are of "{}"; {})", schema.game, name_, advice);
  }
  if (schema.turn_based() != turn_based_) {
    throw Error("this take is {}turn-based, unlike earlier ones; {}", turn_based_ ? "not " : "", advice);
  }

  Names attributes;
  attributes.reserve(schema.attributes.size());
  for (const Attribute& attribute : schema.attributes) attributes.push_back(attribute.name);
  Names actions = schema.actions;
  std::ranges::sort(attributes);
  std::ranges::sort(actions);
  auto& met = roles_[schema.role];
  if (!met[attributes].insert(actions).second) return;
  for (const auto& [other_attributes, action_sets] : met) {
    if (other_attributes == attributes) continue;
    if (!std::ranges::all_of(action_sets, [&](const Names& other) { return mostly_shared(actions, other); })) {
      throw Error("this take has other attributes and mostly other actions than an earlier one; {}", advice);
    }
  }
}

}  // namespace understudy

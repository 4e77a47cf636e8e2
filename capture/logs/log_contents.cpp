#include "capture/logs/log_contents.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"

namespace understudy {

std::uint32_t LogContents::column_for(const Heading& heading) {
  std::size_t alike = 0;
  for (std::uint32_t index = 0; index < columns.size(); ++index) {
    const Heading& known = columns[index].heading();
    if (known.purpose != heading.purpose) continue;
    ++alike;
    if (known.name != heading.name) continue;
    if (known.type == heading.type) return index;
    throw Error("{} had another prefix (number:, category: or none) before; use one, or give --category {}",
                in_quotes(heading.name), in_quotes(heading.name));
  }
  if (heading.name.empty()) throw Error("a column has no name");
  check_log_name(heading.name, "the heading");
  const bool is_control = heading.purpose == Purpose::control;
  if (const std::size_t most = is_control ? limits::controls : limits::attributes; alike == most) {
    throw Error("the logs have more than {} {}; remove some columns", most, is_control ? "controls" : "attributes");
  }
  const auto index = static_cast<std::uint32_t>(columns.size());
  columns.emplace_back(index, heading);
  return index;
}

std::uint32_t LogContents::action_for(std::string_view name) {
  if (const auto known = actions.find(name)) return *known;
  check_log_name(name, "the action");
  if (actions.size() == limits::actions) {
    throw Error("{} makes more than {} different actions; an action is a label such as \"jump\", so group them",
                in_quotes(name), limits::actions);
  }
  return actions.add(name);
}

InferredSchema infer_schema(const LogContents& contents, double fps) {
  InferredSchema inferred{{.game = imported_game, .role = "player", .fps = fps, .actions = contents.actions.names()}};
  Schema& schema = inferred.schema;
  std::ranges::sort(schema.actions);
  for (const std::string& action : contents.actions.names()) inferred.actions.push_back(*find_action(schema, action));

  std::vector<std::size_t> order(contents.columns.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) { return contents.columns[index].heading().name; });
  inferred.targets.resize(order.size());
  for (const std::size_t index : order) {
    const ValueColumn& column = contents.columns[index];
    if (column.is_control()) {
      inferred.targets[index] = {true, schema.controls.size()};
      schema.controls.push_back(column.control());
    } else {
      inferred.targets[index] = {false, schema.attributes.size(), column.word_values()};
      schema.attributes.push_back(column.attribute());
    }
  }
  return inferred;
}

}  // namespace understudy

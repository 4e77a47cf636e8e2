#include "capture/logs/log_contents.hpp"

#include <algorithm>
#include <numeric>

#include "base/error.hpp"
#include "base/text.hpp"
#include "capture/logs/pose.hpp"

namespace understudy {
namespace {

bool is_nested_in(const ValueColumn& inner, const ValueColumn& outer) {
  const Heading& heading = inner.heading();
  return is_within(lower_case(heading.column.empty() ? heading.name : heading.column),
                   lower_case(outer.heading().name));
}

void add_control(const ValueColumn& column, const ImportSettings& settings, InferredSchema& inferred) {
  const std::string& name = column.heading().name;
  double rest = 0;
  for (std::size_t i = 0; i < settings.groups.size(); ++i) {
    const GroupColumns& group = settings.groups[i];
    for (std::size_t axis = 0; axis < group.columns.size(); ++axis) {
      if (group.control_name(axis) != name) continue;
      (axis == 0 ? inferred.groups[i].x : inferred.groups[i].y) = inferred.schema.controls.size();
      rest = *group.rest;
    }
  }
  ControlValues values = column.control_values();
  values.add(rest, name);
  inferred.rests.push_back(steps_of(rest, inferred.schema.controls.emplace_back(values.control(name))));
}

}  // namespace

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
    throw Error("the logs have more than {} {}; leave some columns out with --ignore", most,
                is_control ? "controls" : "attributes");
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

const ValueColumn* LogContents::find(Purpose purpose, std::string_view name) const {
  const auto found = std::ranges::find_if(columns, [&](const ValueColumn& column) {
    return column.heading().purpose == purpose && column.heading().name == name;
  });
  return found == columns.end() ? nullptr : &*found;
}

bool LogContents::is_container(const ValueColumn& column) const {
  if (column.is_control() || !column.is_empty() || !column.has_unknowns()) return false;
  return rules.names_some_within(column.heading().name) ||
         std::ranges::any_of(columns, [&](const ValueColumn& other) { return is_nested_in(other, column); });
}

InferredSchema infer_schema(const LogContents& contents, const ImportSettings& settings) {
  InferredSchema inferred{
      {.game = imported_game, .role = outside_role, .fps = settings.fps, .actions = contents.actions.names()}};
  Schema& schema = inferred.schema;
  std::ranges::sort(schema.actions);
  for (const std::string& action : contents.actions.names()) inferred.actions.push_back(*find_action(schema, action));
  for (const GroupColumns& group : settings.groups) inferred.groups.push_back(group.binning());

  std::vector<std::uint32_t> order(contents.columns.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](std::size_t index) { return contents.columns[index].heading().name; });
  inferred.targets.resize(order.size());
  for (const std::size_t index : order) {
    const ValueColumn& column = contents.columns[index];
    InferredSchema::Target& target = inferred.targets[index];
    if (column.is_control()) {
      target = {Purpose::control, schema.controls.size(), column.word_values()};
      add_control(column, settings, inferred);
      continue;
    }
    if (!contents.is_container(column)) {
      target = {Purpose::attribute, schema.attributes.size(), column.word_values()};
      schema.attributes.push_back(column.attribute());
    }
    std::ranges::copy_if(order, std::back_inserter(target.within),
                         [&](std::uint32_t other) { return is_nested_in(contents.columns[other], column); });
  }
  put_in_order(inferred.groups);
  schema.pose = pose_in(schema, settings.pose);
  return inferred;
}

}  // namespace understudy

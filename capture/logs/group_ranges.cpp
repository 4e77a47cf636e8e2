#include "capture/logs/group_ranges.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"

namespace understudy {
namespace {

using Shape = ControlGroup::Shape;

constexpr std::string_view in_a_schema_file = "in the file that --dry-run prints";

/// Rows that hold only changes never name a button that nobody pressed.
void add_untouched_controls(const ImportSettings& settings, LogContents& contents, const Warn& warn) {
  const bool may_lack = settings.on_change && std::ranges::any_of(contents.columns, &ValueColumn::is_control);
  for (const GroupColumns& group : settings.groups) {
    for (std::size_t axis = 0; axis < group.columns.size(); ++axis) {
      const Heading heading{
          .purpose = Purpose::control, .name = group.control_name(axis), .column = group.columns[axis]};
      const ValueColumn* column = contents.find(Purpose::control, heading.name);
      const auto is_inner = [&](const ValueColumn& other) {
        return is_within(other.heading().name, lower_case(heading.column));
      };
      const std::string files = listed(contents.files, "and", 3);
      if (const auto inner = std::ranges::find_if(contents.columns, is_inner);
          inner != contents.columns.end() && (column == nullptr || column->is_empty())) {
        throw Error("{}: {} holds an object or a list; name one value in it, such as {}", files,
                    in_quotes(heading.column), in_quotes(inner->heading().name));
      }
      if (column != nullptr) continue;
      if (!may_lack) throw Error("{}: {}", files, group.lack_of(axis));
      warn(fmt::format("{}: {}. It stays at rest", files, group.lack_of(axis)));
      contents.column_for(heading);
    }
  }
}

/// Many input libraries give a trigger from -1, when it is let go, to 1.
bool is_signed_trigger(const ControlValues& values) {
  return -values.low() > values.high() / 2 && 4 * values.zeros() < values.count();
}

void infer_range(GroupColumns& group, const ControlValues& values, const Warn& warn) {
  const Shape shape = group.bins.shape;
  const std::string title = fmt::format("the {} {}", name_of(shape), in_quotes(group.bins.name));
  if (!group.rest) {
    // A stick that never points left or down has no sign, but such an axis is often a trigger.
    group.rest = shape == Shape::stick ? values.unsigned_rest(0) : 0;
    if (shape == Shape::button && is_signed_trigger(values)) {
      group.rest = values.low();
      warn(fmt::format("{} is seldom 0, so it is taken to rest at {}; if not, set `rest` {}", title, *group.rest,
                       in_a_schema_file));
    } else if (*group.rest != 0) {
      warn(fmt::format("{} is never below 0, so it is taken to rest at {}; if not, set `rest` {}", title, *group.rest,
                       in_a_schema_file));
    } else if (const double middle = values.unsigned_rest(0.25); middle != 0) {
      warn(fmt::format("{} is taken to rest at 0, yet is often near {}; if it rests there, set `rest` {}", title,
                       middle, in_a_schema_file));
    } else if (shape == Shape::stick && values.low() == 0 && 2 * values.zeros() < values.count()) {
      warn(fmt::format("{} is taken to rest at 0, yet is never below that; if it rests elsewhere, set `rest` {}", title,
                       in_a_schema_file));
    }
  }
  if (group.reach) return;
  group.reach = std::max(values.high() - *group.rest, *group.rest - values.low());
  if (shape == Shape::button && *group.rest >= 0 && *group.reach != 1) {
    warn(
        fmt::format("{} reaches {}, so it counts as down only past {}; if it is a set of bits, log each in a column "
                    "of its own, and otherwise check `reach` {}",
                    title, *group.reach, *group.reach * group.bins.dead_zone, in_a_schema_file));
  }
}

}  // namespace

void infer_group_ranges(ImportSettings& settings, LogContents& contents, const Warn& warn) {
  add_untouched_controls(settings, contents, warn);
  for (GroupColumns& group : settings.groups) {
    const ValueColumn& first = *contents.find(Purpose::control, group.control_name(0));
    ControlValues values = first.control_values();
    if (group.columns.size() > 1) values.add(contents.find(Purpose::control, group.control_name(1))->control_values());
    infer_range(group, values, warn);
    const bool only_presses = values.count() > 1 && first.range().first == first.range().second && values.zeros() == 0;
    if (settings.keeps_values() && group.bins.shape == Shape::button && only_presses && !first.has_unknowns()) {
      warn(fmt::format("no row lets go of the button {}; if rows name only what is held, give --whole-rows",
                       in_quotes(group.bins.name)));
    }
  }
}

}  // namespace understudy

#include "capture/logs/pose.hpp"

#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "capture/logs/names.hpp"

namespace understudy {

Pose pose_in(const Schema& schema, Pose given) {
  std::vector<std::string> numbers;
  for (const Attribute& attribute : schema.attributes) {
    if (attribute.type == Attribute::Type::number) numbers.push_back(attribute.name);
  }
  std::set<std::string> used;
  for (std::string* name : {&given.x, &given.y, &given.facing}) {
    if (name->empty()) continue;
    const std::string_view flag = name == &given.facing ? "--facing" : "--position";
    auto index = find_attribute(schema, *name);
    if (!index) index = find_attribute(schema, lower_case(*name));
    if (!index || schema.attributes[*index].type != Attribute::Type::number) {
      throw Error("{}: {} {}; the logs' numbers are {}", flag, in_quotes(*name),
                  index ? "does not hold numbers" : "is not an attribute", numbers.empty() ? "none" : listed(numbers));
    }
    *name = schema.attributes[*index].name;
    if (!used.insert(*name).second) {
      throw Error("{}: {} is named twice; x, y and facing each need a column", flag, in_quotes(*name));
    }
  }
  return given;
}

}  // namespace understudy

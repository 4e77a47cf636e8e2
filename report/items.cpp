#include "report/items.hpp"

#include <algorithm>

#include "report/markup.hpp"

namespace understudy {

void begin_item(Svg& svg, const Item& item) { svg.begin_group({{"name", item.label}, {"kind", item.kind}}); }

std::vector<Group> groups_of(std::span<const Item> items) {
  std::vector<Group> groups;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (items[i].group.empty()) continue;
    if (i == 0 || items[i].group != items[i - 1].group) groups.push_back({items[i].group, i, i});
    ++groups.back().end;
  }
  return groups;
}

double label_width(std::span<const Item> items, double font_size, double most) {
  double width = 0;
  for (const Item& item : items) width = std::max(width, text_width(item.label, font_size));
  return std::min(width, most);
}

}  // namespace understudy

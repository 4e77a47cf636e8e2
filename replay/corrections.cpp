#include "replay/corrections.hpp"

#include <algorithm>

#include <cereal/types/array.hpp>

#include "base/archive.hpp"

namespace understudy {
namespace {

std::size_t cell_at(const CorrectionTable& table, std::span<const RankerInput> inputs, std::span<const double> values,
                    std::span<const std::uint16_t> places) {
  std::size_t cell = 0;
  for (const std::uint8_t i : table.inputs) cell = cell * inputs[i].bins() + inputs[i].bin(values[places[i]]);
  return cell;
}

bool tables_fit(std::span<const CorrectionTable> tables, std::span<const RankerInput> inputs, std::size_t answers) {
  const auto fits = [&](const CorrectionTable& table) {
    if (table.inputs.size() > CorrectionTable::most_inputs) return false;
    std::size_t size = answers;
    for (const std::uint8_t i : table.inputs) {
      if (i >= inputs.size()) return false;
      size *= inputs[i].bins();
    }
    return table.factors.size() == size && std::ranges::all_of(table.factors, [](float factor) {
             return factor >= 1 / CorrectionTable::widest_factor && factor <= CorrectionTable::widest_factor;
           });
  };
  return tables.size() <= Corrections::most_tables && std::ranges::all_of(tables, fits);
}

}  // namespace

double Corrections::of_starting(std::span<const double> values, std::span<const std::uint16_t> places) const {
  double factor = 1;
  for (const CorrectionTable& table : timing) factor *= table.factors[cell_at(table, inputs, values, places)];
  return factor;
}

void Corrections::correct_choice(std::span<const double> values, std::span<const std::uint16_t> places,
                                 std::span<double> odds) const {
  for (const CorrectionTable& table : choice) {
    const float* factors = &table.factors[cell_at(table, inputs, values, places) * odds.size()];
    for (std::size_t action = 0; action < odds.size(); ++action) odds[action] *= factors[action];
  }
}

std::string pack_corrections(const Corrections& corrections) {
  return pack(corrections.inputs, corrections.timing, corrections.choice);
}

Corrections unpack_corrections(std::string_view bytes, const Schema& schema) {
  Corrections corrections;
  unpack(bytes, corrections.inputs, corrections.timing, corrections.choice);
  if (corrections.inputs.size() > Corrections::most_inputs || !are_sound(corrections.inputs, schema) ||
      !tables_fit(corrections.timing, corrections.inputs, 1) ||
      !tables_fit(corrections.choice, corrections.inputs, schema.actions.size())) {
    throw Error("its ranker's corrections do not fit it");
  }
  return corrections;
}

}  // namespace understudy

#include "io/expression_table.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <map>

#include "io/expression_header.hpp"
#include "io/probe_placer.hpp"
#include "io/table.hpp"
#include "io/text.hpp"

namespace cistron {
namespace {

constexpr float missing = std::numeric_limits<float>::quiet_NaN();
constexpr double max_value = 1e15;
constexpr std::size_t max_columns = 20'000;

struct Row {
  std::int64_t line = 0;
  std::string first_cell;
  std::vector<float> values;                               // for each column
  std::vector<std::pair<std::size_t, std::string>> words;  // the cells that are not numbers
  std::vector<int> genes;

  float value(std::size_t column) const {
    return column < values.size() ? values[column] : missing;
  }
};

/// htseq-count and STAR add rows of totals.
bool is_total(std::string_view key) {
  return key.starts_with("__") ||
         text::is_one_of(key, {"no_feature", "ambiguous", "too_low_aQual", "not_aligned",
                               "alignment_not_unique", "N_unmapped", "N_multimapping",
                               "N_noFeature", "N_ambiguous", "total"});
}

Row read_row(const TableReader& table, const ExpressionHeader& header) {
  const std::size_t width = table.cells().size();
  if (width > max_columns) {
    throw table.lines().error("the table has more than the limit of {} columns", max_columns);
  }
  Row row{table.lines().line_number(), std::string(table.cell(0)), std::vector(width, missing)};
  for (std::size_t column = 0; column < width; ++column) {
    const bool is_read = header.may_be_sample(column);
    const std::optional<double> value = is_read ? table.try_number(column) : std::nullopt;
    if (value && !(std::abs(*value) > max_value)) {
      row.values[column] = static_cast<float>(*value);
    } else {
      row.words.emplace_back(column, table.cell(column));
    }
  }
  return row;
}

bool is_number(std::string_view cell) { return text::to_number(cell).has_value(); }

/// A header is no gene's row, and has words where samples go or a known word before them.
bool is_header(const TableReader& table, const GeneIndex& genes) {
  const auto& cells = table.cells();
  const auto is_gene = [&](std::string_view cell) { return genes.find(cell).has_value(); };
  if (is_gene(cells[0]) || is_total(cells[0])) return false;
  if (text::is_one_of(table.cell(0),
                      {"", "gene", "gene_id", "id", "locus_tag", "name", "position"})) {
    return true;
  }
  if (std::ranges::any_of(cells, is_gene) && std::ranges::any_of(cells, is_number)) return false;
  return std::any_of(cells.begin() + 1, cells.end(), [&](std::string_view cell) {
    return std::ranges::any_of(cell, text::is_letter) && !is_number(cell) && cell != "NA";
  });
}

/// Leaves the table on its first row of data. Of a header of several rows, such as groups above
/// names or units below them, the row that names the most known columns counts.
ExpressionHeader read_header(TableReader& table, const GeneIndex& genes) {
  const std::string& path = table.lines().path();
  table.skip_titles();
  if (!table.next()) throw Error("{}: the file is empty", path);
  std::vector<std::string> names;
  while (is_header(table, genes)) {
    std::vector<std::string> row(table.cells().begin(), table.cells().end());
    if (names.empty() || ExpressionHeader(row).known() > ExpressionHeader(names).known()) {
      names = std::move(row);
    } else if (std::ranges::any_of(row, is_number)) {
      break;
    }
    if (!table.next()) throw Error("{}: the table has a header but no rows", path);
  }
  if (names.empty()) return {};
  // R leaves out the name of the first column.
  if (table.cells().size() == names.size() + 1) names.emplace(names.begin());
  ExpressionHeader header(names);
  if (header.says_test_results()) {
    throw Error("{}: this table holds test results; give the counts or TPM of each sample", path);
  }
  return header;
}

/// Gives the rows the genes of the leftmost column that names about as many as any. Only the first
/// column may name genes by number.
void match_keys(std::vector<Row>& rows, const GeneIndex& genes) {
  std::map<std::size_t, std::vector<std::pair<Row*, int>>> matches;
  for (Row& row : rows) {
    if (const auto gene = genes.find(row.first_cell)) matches[0].emplace_back(&row, *gene);
    for (const auto& [column, word] : row.words) {
      const std::optional<int> gene = column > 0 ? genes.find(word) : std::nullopt;
      if (gene) matches[column].emplace_back(&row, *gene);
    }
  }
  std::size_t most = 0;
  for (const auto& [column, found] : matches) most = std::max(most, found.size());
  for (const auto& [column, found] : matches) {
    if (found.size() < 0.95 * most) continue;
    for (const auto& [row, gene] : found) {
      row->genes = {gene};
      row->values[column] = missing;
    }
    return;
  }
}

/// R and pandas number the rows in a first column.
void drop_row_numbers(std::vector<Row>& rows) {
  const auto breaks_order = [](const Row& row, const Row& next) {
    return !text::to_integer(row.first_cell) || !(row.values[0] < next.values[0]);
  };
  if (std::ranges::adjacent_find(rows, breaks_order) != rows.end()) return;
  for (Row& row : rows) row.values[0] = missing;
}

/// Whether a column gives most genes' starts, ends or lengths. Small values prove nothing: on short
/// contigs, genes begin near 0, and counts may lie there too.
bool holds_coordinates(const std::vector<Row>& rows, std::size_t column, const Genome& genome) {
  constexpr float smallest = 20;
  int lead = 0;
  for (const Row& row : rows) {
    const Locus& at = genome.genes[row.genes.front()].locus;
    const auto is_value = [&](Position one) { return is_same_coordinate(row.value(column), one); };
    if (!std::ranges::any_of(std::array{at.begin, at.end, at.length()}, is_value)) {
      --lead;
    } else if (row.value(column) >= smallest) {
      ++lead;
    }
  }
  return lead > 0;
}

/// Whatever its header says, a column of coordinates or of one score for all is no sample.
bool describes_genes(const std::vector<Row>& rows, std::size_t column, const Genome& genome) {
  constexpr std::size_t fewest_rows = 4;
  if (rows.size() < fewest_rows) return false;
  const float first = rows.front().value(column);
  const auto repeats = [&](const Row& row) { return row.value(column) == first && first != 0; };
  return std::ranges::all_of(rows, repeats) || holds_coordinates(rows, column, genome);
}

Error mismatch(const std::vector<Row>& rows, std::size_t matched, const GeneIndex& genes,
               const std::string& path) {
  std::vector<std::string> keys;
  for (const Row& row : rows) {
    if (keys.size() == text::listed) break;
    if (row.genes.empty()) keys.push_back(text::quote(row.first_cell));
  }
  return Error("{}: {} of {} rows match a gene: the table has {}; the genome has {}", path, matched,
               rows.size(), text::list_some(keys, rows.size() - matched), genes.examples());
}

/// The columns in which most filled cells are numbers. Any other cell there is an error.
std::vector<std::size_t> find_samples(const std::vector<Row>& rows, const Genome& genome,
                                      const std::string& path) {
  std::vector<int> numbers;
  std::vector<int> words;
  for (const Row& row : rows) {
    numbers.resize(std::max(numbers.size(), row.values.size()));
    words.resize(numbers.size());
    for (std::size_t i = 0; i < row.values.size(); ++i) numbers[i] += !std::isnan(row.values[i]);
    for (const auto& [column, word] : row.words) ++words[column];
  }
  for (const Row& row : rows) {
    for (const auto& [column, word] : row.words) {
      if (numbers[column] < words[column]) continue;
      throw Error("{}:{}: expected a number in column {}, found {}", path, row.line, column + 1,
                  text::quote(word));
    }
  }
  std::vector<std::size_t> samples;
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    if (numbers[i] > words[i] && !describes_genes(rows, i, genome)) samples.push_back(i);
  }
  if (samples.empty()) throw Error("{}: the table has no column of expression values", path);
  return samples;
}

std::vector<float> gene_means(const std::vector<Row>& rows, std::size_t column, std::size_t genes) {
  std::vector<float> sums(genes);
  std::vector<int> counts(genes);
  for (const Row& row : rows) {
    if (std::isnan(row.value(column))) continue;
    for (const int gene : row.genes) {
      sums[gene] += row.values[column];
      ++counts[gene];
    }
  }
  for (std::size_t i = 0; i < genes; ++i) sums[i] = counts[i] > 0 ? sums[i] / counts[i] : missing;
  return sums;
}

bool are_whole(const std::vector<Row>& rows, std::size_t column) {
  return std::ranges::none_of(rows, [&](const Row& row) {
    return row.value(column) < 0 || row.value(column) > std::floor(row.value(column));
  });
}

}  // namespace

ExpressionTable read_expression_table(const std::string& path, const Genome& genome,
                                      const GeneIndex& genes, Notes& notes) {
  TableReader table(path);
  const ExpressionHeader header = read_header(table, genes);
  const bool has_coordinates = header.says_probes();
  ProbePlacer probes(genome, genes, path);
  std::vector<Row> rows;
  do {
    if (is_total(table.cell(0))) continue;
    rows.push_back(read_row(table, header));
    if (has_coordinates) rows.back().genes = probes.place(table, header);
  } while (table.next());
  has_coordinates ? probes.finish(notes) : match_keys(rows, genes);
  ExpressionTable result{.has_probes = has_coordinates && !probes.saw_genes(),
                         .has_tpm = header.says_tpm()};

  const auto is_unmatched = [](const Row& row) { return row.genes.empty(); };
  const std::size_t matched = rows.size() - std::ranges::count_if(rows, is_unmatched);
  if (matched == 0 || 10 * matched < std::min(rows.size(), genome.genes.size())) {
    throw mismatch(rows, matched, genes, path);
  }
  result.summary = fmt::format("{} of {} {}", matched, rows.size(),
                               result.has_probes ? "probes lie in a gene" : "rows match a gene");
  std::erase_if(rows, is_unmatched);
  drop_row_numbers(rows);
  std::size_t whole_samples = 0;
  for (const std::size_t column : find_samples(rows, genome, path)) {
    result.samples.push_back(gene_means(rows, column, genome.genes.size()));
    whole_samples += are_whole(rows, column);
  }
  const bool are_counts = 2 * whole_samples > result.samples.size() || header.says_counts();
  result.has_counts = !result.has_probes && !result.has_tpm && are_counts;
  return result;
}

}  // namespace cistron

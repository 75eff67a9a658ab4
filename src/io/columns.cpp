#include "io/columns.hpp"

#include <algorithm>
#include <cmath>

#include "io/text.hpp"

namespace cistron {

namespace {

/// Tabs if the line has any, else whichever of comma, semicolon and blank comes first.
char find_separator(std::string_view line) {
  if (text::contains(line, "\t")) return '\t';
  const std::size_t first = line.find_first_of(",; ");
  return first == std::string_view::npos ? ' ' : line[first];
}

/// Removes and returns a cell of CSV, with its quotes.
std::string_view take_cell(std::string_view& line, char separator) {
  return text::take_until(line, separator, line.starts_with('"') ? line.find('"', 1) : 0);
}

}  // namespace

std::string_view strip_line(std::string_view line) {
  line = text::trim(line);
  if (line.ends_with(",,") || line.ends_with(";;")) {
    line = line.substr(0, line.find_last_not_of(line.back()) + 1);
  }
  if (line.starts_with("\"#") || line.starts_with("\">")) {
    line.remove_prefix(1);
    if (line.ends_with('"')) line.remove_suffix(1);
  }
  return line;
}

bool is_preamble(std::string_view line) {
  if (line.empty() || line.front() == '#') return true;
  if (line.front() == '"') line.remove_prefix(1);
  const std::string_view word = text::take_word(line);
  return word == "browser" || (word == "track" && (line.empty() || text::contains(line, "=")));
}

std::size_t split_columns(std::string_view line, std::span<std::string_view> fields) {
  const char separator = find_separator(line);
  std::size_t count = 0;
  for (; count < fields.size() && !line.empty(); ++count) {
    std::string_view field = line;
    if (separator == '\t') {
      field = text::take_until(line, '\t');
    } else if (count + 1 < fields.size()) {
      field = separator == ' ' ? text::take_word(line) : take_cell(line, separator);
    }
    field = text::trim(field);
    if (field.size() > 1 && field.front() == '"' && field.back() == '"') {
      field = field.substr(1, field.size() - 2);
    }
    fields[count] = field;
  }
  std::ranges::fill(fields.subspan(count), std::string_view());
  return count;
}

std::optional<Position> to_position(std::string_view field) {
  const std::optional<double> value = text::to_number(field);
  if (!value || *value < 0 || *value > max_position || *value != std::floor(*value)) {
    return std::nullopt;
  }
  // 12.000 is twelve thousand where points group digits.
  if (field.ends_with(".000")) return std::nullopt;
  return static_cast<Position>(*value);
}

Position read_position(std::string_view field, Position least, const LineReader& lines) {
  const std::optional<Position> position = to_position(field);
  if (!position || *position < least) {
    throw lines.error("expected a position (a whole number from {}), found {}", least,
                      text::quote(field));
  }
  return *position;
}

std::optional<Strand> to_strand(std::string_view field) {
  if (text::is_one_of(field, {"+", "1", "+1", "forward", "plus"})) return Strand::plus;
  if (text::is_one_of(field, {"-", "-1", "reverse", "minus", "\u2212"})) return Strand::minus;
  return std::nullopt;
}

}  // namespace cistron

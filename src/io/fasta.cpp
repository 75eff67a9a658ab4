#include "io/fasta.hpp"

#include <algorithm>

#include "io/columns.hpp"
#include "io/text.hpp"

namespace cistron {
namespace {

FastaRecord parse_header(std::string_view line, const LineReader& lines) {
  std::string spaced(line);
  text::unbreak_spaces(spaced);
  std::string_view header = spaced;
  const std::string_view id = text::take_word(header);
  if (id.empty()) throw lines.error("the FASTA header has no name");
  return {std::string(id), std::string(text::trim(header))};
}

}  // namespace

void append_letters(std::string_view line, std::string& letters) {
  const auto is_layout = [](unsigned char c) { return c <= ' ' || text::is_digit(c); };
  const std::size_t old_size = letters.size();
  letters += line;
  letters.erase(std::remove_if(letters.begin() + old_size, letters.end(), is_layout),
                letters.end());
}

std::vector<FastaRecord> read_fasta(LineReader& lines, std::string_view header,
                                    std::string_view until) {
  std::vector<FastaRecord> records;
  if (!header.empty()) records.push_back(parse_header(header.substr(1), lines));
  for (std::string_view line; lines.next_piece(line);) {
    line = strip_line(line);
    if (!until.empty() && line.starts_with(until)) break;
    if (line.empty() || line.front() == ';' || line.front() == '#') continue;
    if (line.front() == '>') {
      if (!records.empty()) records.back().letters.shrink_to_fit();
      records.push_back(parse_header(line.substr(1), lines));
    } else if (records.empty()) {
      throw lines.error("expected a FASTA header (>name), found {}", text::quote(line));
    } else if (text::contains(line, ">")) {
      throw lines.error("a FASTA header (>) begins inside a line of sequence");
    } else {
      append_letters(line, records.back().letters);
    }
  }
  return records;
}

std::vector<FastaRecord> read_fasta(const std::string& path) {
  LineReader lines(path);
  std::vector<FastaRecord> records = read_fasta(lines);
  if (records.empty()) throw Error("{}: the file is empty", path);
  return records;
}

}  // namespace cistron

#include "io/sequences.hpp"

#include <algorithm>
#include <array>

#include "io/fasta.hpp"
#include "io/text.hpp"

namespace cistron {
namespace {

/// The base that each letter stands for; 0 for one that is not DNA.
constexpr auto base_of = [] {
  std::array<char, 256> table{};
  constexpr std::string_view letters = "ACGTURYSWKMBDHVNX-.?";
  for (std::size_t i = 0; i < letters.size(); ++i) {
    table[letters[i]] = table[text::lower(letters[i])] = i < 5 ? "ACGTT"[i] : 'N';
  }
  return table;
}();

/// As NCBI, Bakta, Unicycler, Flye and Canu write it.
bool says_circular(std::string_view description) {
  return std::ranges::any_of(text::split(description, " \t[],;"), [](std::string_view word) {
    return text::is_one_of(word, {"topology=circular", "circular=true", "circular=yes",
                                  "circular=Y", "suggestCircular=yes"});
  });
}

}  // namespace

void read_sequences(LineReader& lines, Annotation& file, std::string_view header) {
  for (FastaRecord& record : read_fasta(lines, header, "##gff-version")) {
    Sequence& sequence = file.sequences[file.sequence_index(record.id)];
    if (!sequence.letters.empty()) {
      throw Error("{}: two sequences are named {}", file.path, text::quote(record.id));
    }
    sequence.letters = std::move(record.letters);
    sequence.circular |= says_circular(record.description);
  }
}

void normalise_bases(Sequence& sequence, const std::string& path) {
  for (char& letter : sequence.letters) {
    const char base = base_of[static_cast<unsigned char>(letter)];
    if (base == 0) {
      throw Error("{}: {} has {} at position {}, so it is {}not DNA", path,
                  text::quote(sequence.name), text::quote({&letter, 1}),
                  &letter - sequence.letters.data() + 1,
                  text::is_letter(letter) ? "perhaps a protein, " : "");
    }
    letter = base;
  }
}

}  // namespace cistron

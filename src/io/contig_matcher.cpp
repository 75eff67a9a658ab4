#include "io/contig_matcher.hpp"

#include <algorithm>

#include "io/text.hpp"

namespace cistron {
namespace {

struct Accession {
  std::string stem;
  std::string_view version;
};

/// Reads gi|49175990|ref|NC_000913.2| as nc_000913 and 2. RefSeq's copy of CP012345 is NZ_CP012345,
/// and some gene finders keep the description that follows a name.
Accession to_accession(std::string_view header) {
  std::string_view name = text::take_word(header);
  if (name.ends_with('|')) name.remove_suffix(1);
  name.remove_prefix(name.rfind('|') + 1);
  if (name.starts_with("NZ_")) name.remove_prefix(3);
  const std::size_t dot = name.rfind('.');
  if (dot == std::string_view::npos || !text::to_integer(name.substr(dot + 1))) {
    return {text::lower(name)};
  }
  return {text::lower(name.substr(0, dot)), name.substr(dot + 1)};
}

template <class Key>
void add_unique(std::unordered_map<Key, int>& map, Key key, int contig) {
  const auto [entry, is_new] = map.try_emplace(std::move(key), contig);
  if (!is_new) entry->second = -1;
}

}  // namespace

ContigMatcher::ContigMatcher(const std::vector<Contig>& contigs, std::string path)
    : contigs_(contigs), path_(std::move(path)), taken_(contigs.size()) {
  for (int i = 0; i < std::ssize(contigs); ++i) by_name_.emplace(contigs[i].name, i);
  for (int i = 0; i < std::ssize(contigs); ++i) {
    for (const std::string& alias : contigs[i].aliases) by_name_.emplace(alias, i);
  }
}

std::optional<int> ContigMatcher::find(const std::string& name, Position length) {
  if (const auto exact = by_name_.find(name); exact != by_name_.end()) {
    taken_[exact->second] = true;
    return exact->second;
  }
  const auto [answer, is_new] = answers_.try_emplace(name);
  if (!is_new) return answer->second;
  const std::optional<int> contig = find_loosely(name, length);
  if (!contig || taken_[*contig]) {
    unmatched_.push_back(describe_sequence(name, length));
    return std::nullopt;
  }
  taken_[*contig] = true;
  if (renamed_.size() < text::listed) {
    renamed_.push_back(text::quote(name) + " as " + text::quote(contigs_[*contig].name));
  }
  return answer->second = contig;
}

std::optional<int> ContigMatcher::find_loosely(std::string_view name, Position length) {
  if (by_stem_.empty()) {
    for (int i = 0; i < std::ssize(contigs_); ++i) {
      add_unique(by_stem_, to_accession(contigs_[i].name).stem, i);
      add_unique(by_length_, contigs_[i].length(), i);
    }
  }
  const Accession wanted = to_accession(name);
  if (const auto found = by_stem_.find(wanted.stem);
      found != by_stem_.end() && found->second >= 0) {
    const std::string_view version = to_accession(contigs_[found->second].name).version;
    if (version.empty() || wanted.version.empty() || version == wanted.version) {
      return found->second;
    }
  }
  const auto found = by_length_.find(length);
  if (found == by_length_.end() || found->second < 0) return std::nullopt;
  return found->second;
}

void ContigMatcher::reserve(const std::vector<Sequence>& sequences) {
  for (const Sequence& sequence : sequences) {
    if (by_name_.contains(sequence.name)) find(sequence.name);
  }
}

void ContigMatcher::check() const {
  if (!unmatched_.empty() && std::ranges::count(taken_, false) > 0) throw mismatch();
}

Error ContigMatcher::mismatch() const {
  std::vector<std::string> names;
  for (const bool taken : {false, true}) {
    for (std::size_t i = 0; i < contigs_.size() && names.size() < text::listed; ++i) {
      if (taken_[i] == taken)
        names.push_back(describe_sequence(contigs_[i].name, contigs_[i].length()));
    }
  }
  return Error("{}: the sequence names do not match: this file has {}; the genome has {}", path_,
               text::list_some(unmatched_, unmatched_.size()),
               text::list_some(names, contigs_.size()));
}

void ContigMatcher::report(Notes& notes) const {
  if (!renamed_.empty()) {
    const std::size_t count = answers_.size() - unmatched_.size();
    notes.push_back(fmt::format("{}: read {}", path_, text::list_some(renamed_, count)));
  }
  if (!unmatched_.empty()) {
    notes.push_back(fmt::format("{}: left out {}, which the genome lacks", path_,
                                text::list_some(unmatched_, unmatched_.size())));
  }
}

std::vector<std::optional<int>> match_sequences(const std::vector<Sequence>& sequences,
                                                const std::vector<Contig>& contigs,
                                                const std::string& path, Notes& notes) {
  ContigMatcher matcher(contigs, path);
  matcher.reserve(sequences);
  std::vector<std::optional<int>> matches;
  for (const Sequence& sequence : sequences) {
    const Position length = sequence.stated_length;
    const std::optional<int> match = matches.emplace_back(matcher.find(sequence.name, length));
    if (!match || length == 0 || length == contigs[*match].length()) continue;
    throw Error("{}: this file is for another sequence: it has {}; the genome has {}", path,
                describe_sequence(sequence.name, length),
                describe_sequence(contigs[*match].name, contigs[*match].length()));
  }
  matcher.check();
  matcher.report(notes);
  return matches;
}

std::string describe_sequence(std::string_view name, Position length) {
  return length > 0 ? fmt::format("{} ({} bp)", text::quote(name), length) : text::quote(name);
}

}  // namespace cistron

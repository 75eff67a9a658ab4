#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace cistron {

/// What the names of an expression table's columns say. A table without a header has no names.
class ExpressionHeader {
 public:
  using Column = std::optional<std::size_t>;

  ExpressionHeader() = default;
  explicit ExpressionHeader(const std::vector<std::string>& names);

  /// How many columns have a name that is known here.
  std::size_t known() const;
  /// False for coordinates, lengths and the like, and for all beside a column named TPM.
  bool may_be_sample(std::size_t column) const;
  /// Whether the names alone show that the values are read counts.
  bool says_counts() const;
  /// Whether a column named TPM is the only sample.
  bool says_tpm() const { return tpm_.has_value(); }
  /// Whether the table holds the outcome of a test for differential expression.
  bool says_test_results() const;
  bool says_probes() const;

  Column sequence;
  Column position;
  Column start;
  Column end;
  Column strand;

 private:
  Column find(std::initializer_list<std::string_view> choices) const;

  std::vector<std::string> names_;  // letters and digits only, in lower case
  std::vector<bool> is_description_;
  Column tpm_;
};

}  // namespace cistron

#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Small string tools that the readers share.
namespace cistron::text {

using Words = std::vector<std::string_view>;

constexpr bool is_blank(char c) { return c == ' ' || c == '\t'; }
constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr char lower(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
constexpr bool is_letter(char c) { return lower(c) >= 'a' && lower(c) <= 'z'; }

constexpr std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

/// Removes and returns the text up to the first `separator` at or after `from`, which is dropped.
constexpr std::string_view take_until(std::string_view& text, char separator,
                                      std::size_t from = 0) {
  const std::string_view taken = text.substr(0, text.find(separator, from));
  text.remove_prefix(taken.size() + (taken.size() < text.size() ? 1 : 0));
  return taken;
}

/// Removes and returns the next run of characters that are not blank.
constexpr std::string_view take_word(std::string_view& text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  std::size_t size = 0;
  while (size < text.size() && !is_blank(text[size])) ++size;
  const std::string_view word = text.substr(0, size);
  text.remove_prefix(size);
  return word;
}

/// The trimmed pieces between any of the `separators`, less the empty ones.
Words split(std::string_view text, std::string_view separators = " \t");

/// Turns the no-break spaces of spreadsheets and web pages into blanks.
void unbreak_spaces(std::string& text);
std::string lower(std::string_view text);
/// The letters and digits alone, in lower case, for comparing the names of columns.
std::string squeeze(std::string_view text);
bool equal_ignoring_case(std::string_view a, std::string_view b);
/// Whether `word` is among the `choices`, in any case.
bool is_one_of(std::string_view word, std::initializer_list<std::string_view> choices);
bool contains(std::string_view text, std::string_view part);

/// The whole text as a number; nothing if it is not one, or not finite.
std::optional<std::int64_t> to_integer(std::string_view text);
std::optional<double> to_number(std::string_view text);

/// A user's text, cut short and without control characters, in quotes for a message.
std::string quote(std::string_view text);
/// "1 row", "2 rows".
std::string count(std::size_t number, std::string_view noun);
/// "a, b, c and 5 more", where `first` holds the first few of `total` items.
std::string list_some(const std::vector<std::string>& first, std::size_t total);
/// How many items list_some shows.
constexpr std::size_t listed = 3;

}  // namespace cistron::text

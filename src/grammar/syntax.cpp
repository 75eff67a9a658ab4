#include "grammar/syntax.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "support/error.hpp"

namespace cistron::syntax {
namespace {

std::string joined(const std::vector<Expr>& items, std::string_view separator,
                   std::string (*print_item)(const Expr&)) {
  std::string text;
  for (const Expr& item : items) {
    if (&item != items.data()) text += separator;
    text += print_item(item);
  }
  return text;
}

std::string print_operand(const Expr& expr) {
  const bool loose = expr.kind == Kind::choice || expr.kind == Kind::sequence;
  return loose && expr.label.empty() ? "(" + print(expr) + ")" : print(expr);
}

std::string print_alternative(const Expr& expr) {
  return expr.kind == Kind::choice ? print_operand(expr) : print(expr);
}

std::string print_repeat(const Expr& expr) {
  const Expr& body = expr.items[0];
  const bool wrap = body.kind == Kind::repeat || !body.label.empty();
  const std::string operand = wrap ? "(" + print(body) + ")" : print_operand(body);
  if (expr.text != "{")
    return operand + expr.text + (expr.low == 0.5 ? "" : fmt::to_string(expr.low));
  if (expr.low == expr.high) return fmt::format("{}{{{}}}", operand, expr.low);
  return fmt::format("{}{{{},{}}}", operand, expr.low, expr.high);
}

std::string print_bare(const Expr& expr) {
  switch (expr.kind) {
    case Kind::choice:
      return joined(expr.items, " | ", print_alternative);
    case Kind::sequence:
      return expr.items.empty() ? "empty" : joined(expr.items, " ", print_operand);
    case Kind::name:
      return expr.text;
    case Kind::literal:
      return '"' + expr.text + '"';
    case Kind::letters:
      return '[' + expr.text + ']';
    case Kind::number:
      return fmt::to_string(expr.low);
    case Kind::range:
      return fmt::format("{}..{}", expr.low, expr.high);
    case Kind::call:
      if (expr.text == "pair") return '<' + joined(expr.items, ", ", print) + '>';
      return expr.text + '(' + joined(expr.items, ", ", print) + ')';
    case Kind::repeat:
      return print_repeat(expr);
    case Kind::anchor:
      break;
  }
  return "^";
}

}  // namespace

void Place::fail(std::string_view message) const {
  if (!source) throw Error("{}", message);
  const std::string_view text = source->text;
  const std::string_view before = text.substr(0, offset);
  const std::size_t line_begin = before.find_last_of('\n') + 1;
  constexpr std::size_t shown = 100;
  const std::size_t begin = std::max(line_begin, before.size() - std::min(before.size(), shown));
  const std::size_t end = std::min(text.find_first_of("\r\n", before.size()), offset + shown);
  std::string line(text.substr(begin, end - begin));
  std::ranges::replace_if(
      line, [](unsigned char letter) { return letter < ' '; }, ' ');
  throw Error("{}:{}:{}: {}\n  {}\n  {:>{}}", source->name, std::ranges::count(before, '\n') + 1,
              before.size() - line_begin + 1, message, line, '^', before.size() - begin + 1);
}

std::string print(const Expr& expr) {
  std::string text = print_bare(expr);
  if (!expr.label.empty()) {
    const bool loose = expr.kind == Kind::choice || expr.kind == Kind::sequence;
    text = expr.label + ':' + (loose ? '(' + text + ')' : text);
  }
  if (!expr.key.empty()) text = expr.key + '=' + text;
  if (expr.weight) text += fmt::format(" @{}", *expr.weight);
  return text;
}

std::set<std::string> names_in(const Expr& expr) {
  std::set<std::string> names;
  if (expr.kind == Kind::name) names.insert(expr.text);
  for (const Expr& item : expr.items) names.merge(names_in(item));
  return names;
}

std::string print(const std::vector<Rule>& rules) {
  constexpr std::size_t width = 100;
  std::string text;
  for (const Rule& rule : rules) {
    std::string head = rule.name;
    for (const Expr& option : rule.options) head += ' ' + option.key + ' ' + print_bare(option);
    std::string body = print(rule.body);
    if (head.size() + body.size() > width && rule.body.label.empty()) {
      const std::vector<Expr>& items = rule.body.items;
      if (rule.body.kind == Kind::choice) body = joined(items, "\n  | ", print_alternative);
      if (rule.body.kind == Kind::sequence) body = joined(items, "\n    ", print_operand);
    }
    text += fmt::format("{} -> {};\n", head, body);
  }
  return text;
}

}  // namespace cistron::syntax

#include "grammar/loader.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "grammar/arguments.hpp"
#include "grammar/builtin.hpp"
#include "io/motif_matrix.hpp"
#include "support/error.hpp"

namespace cistron {
namespace {

using syntax::Expr;
using Rules = std::vector<syntax::Rule>;

/// Calls `read` on the path of the file that `name` stands for. A fault points at the name.
template <class Read>
auto read_beside(const Expr& name, Read read) {
  const std::filesystem::path folder = std::filesystem::path(name.place.source->name).parent_path();
  const std::string path = folder / syntax::word(name);
  try {
    return read(path);
  } catch (const Error& error) {
    name.place.fail(error.what());
  }
}

/// Turns motif(file="...") into the matrix's columns, so that a model stands alone.
void inline_matrices(Expr& expr) {
  std::ranges::for_each(expr.items, inline_matrices);
  const auto file = std::ranges::find(expr.items, "file", &Expr::key);
  if (expr.text != "motif" || file == expr.items.end()) return;
  std::vector<Expr> columns;
  for (const auto& weights : read_beside(*file, read_motif_matrix)) {
    Expr& column = columns.emplace_back(Expr{.place = file->place});
    for (const double weight : weights) {
      column.items.push_back({.kind = syntax::Kind::number, .low = weight});
    }
  }
  expr.items.insert(expr.items.erase(file), columns.begin(), columns.end());
}

void collect_used(const std::string& name, const Rules& rules, std::set<std::string>& used) {
  const auto rule = std::ranges::find(rules, name, &syntax::Rule::name);
  if (rule == rules.end() || !used.insert(name).second) return;
  for (const std::string& next : syntax::names_in(rule->body)) collect_used(next, rules, used);
}

class Loader {
 public:
  /// A file's rules with those that it imports, the start rule first.
  Rules load(syntax::Source source) {
    open_.push_back(source.name);
    syntax::File file = syntax::parse(std::move(source));
    Rules rules = std::move(file.rules);
    for (syntax::Rule& rule : rules) inline_matrices(rule.body);
    const std::size_t own = rules.size();
    std::string start = own > 0 ? rules[0].name : "";
    for (const Expr& name : file.imports) {
      const Rules imported = import(name);
      if (imported.empty()) continue;
      if (start.empty() || std::ranges::count(imported, start, &syntax::Rule::name) > 0) {
        start = imported[0].name;
      }
      for (const syntax::Rule& rule : imported) add(rule, rules, own);
    }
    const auto first = std::ranges::find(rules, start, &syntax::Rule::name);
    if (first != rules.end()) std::rotate(rules.begin(), first, first + 1);
    open_.pop_back();
    return rules;
  }

 private:
  Rules import(const Expr& name) {
    constexpr int most_imports = 200;
    if (++imports_ > most_imports) name.place.fail("more than 200 imports");
    syntax::Source source = read_beside(name, [&](const std::string& path) {
      return read_source(path, name.text, Shelf::grammars);
    });
    if (std::ranges::count(open_, source.name) > 0) name.place.fail("this file imports itself");
    return load(std::move(source));
  }

  /// The first `own` of `rules` replace imported ones. A file may arrive by two routes.
  static void add(const syntax::Rule& rule, Rules& rules, std::size_t own) {
    const auto same = std::ranges::find(rules, rule.name, &syntax::Rule::name);
    const bool covered = same != rules.end() && (same < rules.begin() + std::ptrdiff_t(own) ||
                                                 syntax::print({*same}) == syntax::print({rule}));
    if (!covered) rules.push_back(rule);
    if (rules.size() > limits::rules) {
      rule.place.fail(fmt::format("more than {} rules", limits::rules));
    }
  }

  std::vector<std::string> open_;
  int imports_ = 0;
};

Grammar grammar_of(syntax::Source source) {
  const std::string file = source.name;
  Rules rules = Loader().load(std::move(source));
  if (rules.empty()) throw Error("{}: the grammar has no rules", file);
  std::set<std::string> used;
  collect_used(rules[0].name, rules, used);
  std::erase_if(rules, [&](const syntax::Rule& rule) {
    return !used.contains(rule.name) && rule.place.source->name != file;
  });
  return Grammar(std::move(rules));
}

}  // namespace

Grammar load_grammar(const std::string& name) {
  return grammar_of(read_source(name, name, Shelf::grammars));
}

Grammar builtin_grammar(const std::string& name) {
  return grammar_of(read_source("", name, Shelf::grammars));
}

}  // namespace cistron

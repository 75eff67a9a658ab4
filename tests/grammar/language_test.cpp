#include <fmt/core.h>
#include <gmock/gmock.h>

#include "grammar/loader.hpp"
#include "inference/compiled_grammar.hpp"
#include "inference/sequence_parser.hpp"
#include "support/models.hpp"
#include "support/scratch.hpp"

namespace cistron {
namespace {

using testing::DoubleNear;
using testing::HasSubstr;
using testing::Pointwise;
using testing::StartsWith;

std::string fault_of(const std::string& text) {
  return error_of([&] {
    const auto grammar = model_of(text).grammar;
    if (grammar->holds_genes(grammar->rule().reference)) {
      const CompiledGrammar compiled(grammar);
    } else {
      const CompiledRule compiled(grammar, {}, Match::whole);
    }
  });
}

void expect_start(const Model& model, const char* table, const std::vector<double>& expected) {
  std::vector<double> found;
  for (const double weight : model.weights_of(table_named(model, table))) {
    found.push_back(std::exp(weight));
  }
  EXPECT_THAT(found, Pointwise(DoubleNear(1e-9), expected)) << table;
}

std::string repeated(std::string_view text, int count) {
  std::string result;
  while (count-- > 0) result += text;
  return result;
}

TEST(Language, AnErrorShowsItsLineAboveACaret) {
  EXPECT_EQ(fault_of("# a comment\nS -> \"a\" Tail;\n"),
            "test.gram:2:10: Tail is not defined\n"
            "  S -> \"a\" Tail;\n"
            "           ^");
}

TEST(Language, EachFaultHasItsPlaceAndCause) {
  const std::string site = "S -> before(9, P) gene;\nP at TSS -> ";
  const std::vector<std::pair<std::string, std::string>> cases{
      {"S -> base\nT -> base;", "2:3: expected ';'"},
      {"S = base;", "1:3: expected \"->\""},
      {"S -> (base;", "1:11: expected ')'"},
      {"S -> \"ax\";", "1:6: 'x' is not a base"},
      {"S -> base;\nT -> base;", "2:1: T cannot be reached from S"},
      {"S -> base;\nS -> base;", "2:1: S is defined twice"},
      {"S -> base S;", "1:1: S has no way to end"},
      {"S -> T | base;\nT -> S base?;", "1:6: empty cycle: S"},
      {"S -> (base?)*;", "1:7: empty cycle"},
      {"S -> base S base | base;", "1:11: self-embedding without a span"},
      {"S -> S S | base;", "1:8: self-embedding without a span"},
      {"S -> <S> | base;", "1:6: self-embedding without a span"},
      {"S span 2 -> motif(3);", "1:1: S is always longer than its span"},
      {"S -> stack(base);", "1:6: a stacked pair must always lie directly within"},
      {"S -> base @0.7 | empty @0.7;", "1:6: the starting probabilities"},
      {"S -> base?0;", "1:6: a starting probability must be above 0"},
      {"S -> x:base x:spacer(1..2);", "1:15: the label x ties elements of different shapes"},
      {"S -> motif(3, ordre=1);", "1:21: unknown argument ordre"},
      {"S -> spacer(5..2);", "1:13: expected a rising range"},
      {"S -> base P;\nP at TSS -> base ^ base;", "1:11: a site can only stand in a flank"},
      {"S -> base gene;", "1:6: this cannot stand here"},
      {"S -> curve(gab, 0, 1) gene;", "1:12: expected a feature"},
      {"S -> curve(gap, 1, 0) gene;", "1:20: knots must be rising"},
      {"S -> curve(distance, 0, 1) gene;", "1:12: this feature needs an anchor"},
      {"S -> curve(kernel(spectrum, 0..9), 0, 1) gene;", "1:12: this feature needs an anchor"},
      {"S -> curve(kernel(spectrum, 0..9, m=1), 0, 1);", "1:37: the spectrum kernel takes no m"},
      {"S -> curve(kernel(gapped, 0..2), 0, 1);", "1:27: the segment is shorter than k"},
      {site + "base;", "2:1: P needs an anchor"},
      {site + "^ base ^;", "2:20: a site has only one anchor"},
      {site + "C ^;\nC class 1 -> base;", "3:1: a rule with a class must hold"},
      {site + "base* ^;", "2:13: this has no longest form"},
  };
  for (const auto& [text, fault] : cases) {
    EXPECT_THAT(fault_of(text), StartsWith("test.gram:" + fault)) << text;
  }
}

TEST(Language, RefusesWhatPassesALimit) {
  std::string rules;
  for (int k = 0; k <= limits::rules; ++k) rules += fmt::format("R{} -> R{};", k, k + 1);
  const std::vector<std::pair<std::string, std::string>> cases{
      {"S -> " + repeated("(", 5000) + "base;", "nested more than 64 deep"},
      {"S span 1001 -> base;", "from 1 to 1000"},
      {"S -> motif(3, order=9);", "from 0 to 8"},
      {"S -> motif(1000, order=8);", "more than 4000000 weights"},
      {"S -> before(10001, empty) gene;", "from 0 to 10000"},
      {rules, "more than 2000 rules"},
      {"S -> (((base?){1000}){1000}){400};", "more than 100000 lengths"},
      {"S -> ((gene{1000}){1000}){100};", "more than 2000000 edges"},
      {"S -> before(9, P) gene; P at TSS -> ((empty{1000}){1000}){1000} ^;", "2000000 terms"},
      {"S -> before(9, P) gene; P at TSS -> ^" + repeated(" curve(gap, 0, 1)?", 7) + ';',
       "more than 64 forms"},
  };
  for (const auto& [text, fault] : cases) EXPECT_THAT(fault_of(text), HasSubstr(fault));
}

TEST(Language, StartingWeightsAreAsWritten) {
  const Model model = model_of(R"(
    S -> (base @0.5 | [ag] | "c") motif("ty") motif(1 1 2 4) spacer(2..5) empty?0.2 x:base x:[a];
  )");
  expect_start(model, "S/1", {0.5, 0.25, 0.25});
  expect_start(model, "S/3", {0.5, 0, 0.5, 0});
  expect_start(model, "S/4", {1 / 9.0, 1 / 9.0, 1 / 9.0, 6 / 9.0});
  expect_start(model, "S/4.1", {1 / 14.0, 6 / 14.0, 1 / 14.0, 6 / 14.0});
  expect_start(model, "S/5", {0.125, 0.125, 0.25, 0.5});
  expect_start(model, "S/6", {0.25, 0.25, 0.25, 0.25});
  expect_start(model, "S/7", {0.2, 0.8});
  expect_start(model, "x", {0.25, 0.25, 0.25, 0.25});
}

TEST(Language, APrintedGrammarReadsBackTheSame) {
  for (const char* name : {"unit", "kernel", "terminator", "stop_codon"}) {
    const Grammar grammar = load_grammar(name);
    const Model again = model_of(syntax::print(grammar.written));
    EXPECT_EQ(syntax::print(again.grammar->written), syntax::print(grammar.written));
    EXPECT_EQ(again.weights, grammar.starting_weights);
  }
}

TEST(Language, ANumberIsRoundedToTheNearest) {
  for (const auto& [written, value] :
       {std::pair("0.1000000000000000000000014760069857652594005", 0.1),
        std::pair("0.09999999999999999", 0.09999999999999999), std::pair("+.5e-1", 0.05)}) {
    const auto file = syntax::parse({"test.gram", fmt::format("S -> base*{};", written)});
    EXPECT_EQ(file.rules.at(0).body.low, value) << written;
  }
}

TEST(Imports, OwnRulesReplaceImportedOnesAndUnusedOnesGo) {
  const Scratch scratch;
  scratch.write("parts/codon.gram", "import \"stop_codon.gram\";\r\nC2 -> \"g\" C4;\r\n");
  const Grammar grammar = load_grammar(scratch.write("main.gram", "import \"parts/codon.gram\";"));
  EXPECT_EQ(grammar.rule().name, "S");
  EXPECT_EQ(syntax::print(grammar.written),
            "S -> C1;\nC2 -> \"g\" C4;\nC1 -> \"t\" C2;\nC4 -> \"a\";\n");
}

TEST(Imports, AFaultPointsAtTheImport) {
  const Scratch scratch;
  const auto fault = [&](const char* text) {
    return error_of([&] { load_grammar(scratch.write("a.gram", text)); });
  };
  scratch.write("b.gram", "\nimport \"a.gram\";");
  EXPECT_THAT(fault("import \"b.gram\";"), HasSubstr("b.gram:2:8: this file imports itself"));
  EXPECT_THAT(fault("import \"c.gram\";"), testing::ContainsRegex("a.gram:1:8: .*no such file"));
  EXPECT_THAT(fault("S -> motif(file=\"c.meme\");"),
              testing::ContainsRegex("a.gram:1:17: .*c.meme"));
}

TEST(Imports, AMatrixBecomesColumns) {
  const Scratch scratch;
  scratch.write("sites.txt", "AC\nAG\nAC\n");
  const Model model(load_grammar(scratch.write("a.gram", "S -> motif(file=\"sites.txt\");")));
  const Model alone = model_of(syntax::print(model.grammar->written));
  expect_start(alone, "S/1", {3.25 / 4, 0.25 / 4, 0.25 / 4, 0.25 / 4});
  expect_start(alone, "S/1.1", {0.25 / 4, 2.25 / 4, 1.25 / 4, 0.25 / 4});
}

}  // namespace
}  // namespace cistron

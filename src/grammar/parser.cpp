#include <boost/spirit/home/x3.hpp>

#include "grammar/syntax.hpp"
#include "io/text.hpp"
#include "support/error.hpp"

namespace cistron::syntax {
namespace {

namespace x3 = boost::spirit::x3;
using Iterator = const char*;

struct State {
  std::shared_ptr<const Source> source;
  int depth = 0;

  Place place(Iterator at) const {
    return {source, static_cast<std::size_t>(at - source->text.data())};
  }
};

template <class Context>
State& state(const Context& context) {
  return x3::get<State>(context).get();
}

// Semantic actions. Each builds the rule's value from the attribute just parsed.

const auto locate = [](auto& context) {
  _val(context).place = state(context).place(_where(context).begin());
};
const auto assign = [](auto& context) { _val(context) = std::move(_attr(context)); };
const auto append = [](auto& context) { _val(context).items.push_back(std::move(_attr(context))); };

template <auto member>
const auto set = [](auto& context) { _val(context).*member = std::move(_attr(context)); };

template <auto member>
const auto push =
    [](auto& context) { (_val(context).*member).push_back(std::move(_attr(context))); };

template <Kind kind>
const auto is = [](auto& context) { _val(context).kind = kind; };

template <Kind kind>
const auto text_of = [](auto& context) {
  _val(context).kind = kind;
  _val(context).text = std::move(_attr(context));
};

/// Takes the parsed expression as the value, under the prefix that was read before it.
template <auto prefix>
const auto keep = [](auto& context) {
  std::string read = std::move(_val(context).*prefix);
  _val(context) = std::move(_attr(context));
  if (!read.empty()) _val(context).*prefix = std::move(read);
};

const auto is_pair = [](auto& context) {
  _val(context).kind = Kind::call;
  _val(context).text = "pair";
};
const auto exactly = [](auto& context) { _val(context).low = _val(context).high = _attr(context); };

const auto repeat = [](auto& context) {
  Expr repeated{.kind = Kind::repeat,
                .text = std::string(1, _attr(context)),
                .low = 0.5,
                .place = _val(context).place};
  repeated.items.push_back(std::move(_val(context)));
  _val(context) = std::move(repeated);
};

/// A list of one is its only item.
const auto unwrap = [](auto& context) {
  Expr& list = _val(context);
  if (list.items.size() != 1) return;
  Expr only = std::move(list.items[0]);
  list = std::move(only);
};

/// A weight belongs to the alternative that it ends, so brackets around that drop it.
const auto bracketed = [](auto& context) {
  _val(context) = std::move(_attr(context));
  _val(context).weight.reset();
};

const auto descend = [](auto& context) {
  State& now = state(context);
  if (++now.depth > most_nesting) {
    now.place(_where(context).begin())
        .fail(fmt::format("brackets are nested more than {} deep", most_nesting));
  }
};
const auto ascend = [](auto& context) { --state(context).depth; };

/// Leaves the dots of a range such as 1..5 alone, and reads no infinity or NaN.
struct NumberPolicies : x3::real_policies<double> {
  static bool parse_dot(Iterator& first, Iterator last) {
    if (last - first < 2 || first[0] != '.' || first[1] < '0' || first[1] > '9') return false;
    ++first;
    return true;
  }
  static bool parse_nan(Iterator& /*first*/, Iterator /*last*/, double& /*value*/) { return false; }
  static bool parse_inf(Iterator& /*first*/, Iterator /*last*/, double& /*value*/) { return false; }
};

/// Spirit's own value may be off in the last bit, so a printed grammar would not read back the
/// same.
const auto round_exactly = [](auto& context) {
  const auto exact = text::to_number({_attr(context).begin(), _attr(context).end()});
  _pass(context) = exact.has_value();
  _val(context) = exact.value_or(0);
};

// In Spirit, a > b > c is a sequence that must go on once it has begun.
// NOLINTBEGIN(bugprone-chained-comparison)

using x3::eps, x3::lexeme, x3::lit;
using x3::standard::char_;

const auto blank = char_(" \t\r\n") | '#' >> *~char_('\n');
const auto letter = char_("a-zA-Z_");
const auto word_letter = char_("a-zA-Z0-9_");

const auto number = x3::rule<class NumberId, double>("a number") =
    x3::raw[x3::real_parser<double, NumberPolicies>()][round_exactly];
const auto word = x3::rule<class WordId, std::string>("a name") = lexeme[letter >> *word_letter];
const auto quoted = x3::rule<class QuotedId, std::string>("a quoted text") =
    lexeme['"' > *~char_("\"\n") > '"'] | lexeme['\'' > *~char_("'\"\n") > '\''];
const auto bracketed_letters = x3::rule<class LettersId, std::string>("letters") =
    lexeme['[' > *letter > ']'];

const x3::rule<class ValueId, Expr> value("a value");
const x3::rule<class AtomId, Expr> atom("an element");
const x3::rule<class RepeatedId, Expr> repeated("an element");
const x3::rule<class ItemId, Expr> item("an element");
const x3::rule<class SequenceId, Expr> sequence("an element");
const x3::rule<class ChoiceId, Expr> choice("an element");
const x3::rule<class ArgumentId, Expr> argument("an argument");
const x3::rule<class OptionId, Expr> option("an option");
const x3::rule<class RuleId, Rule> rule("a rule");
const x3::rule<class FileId, File> file("a rule");

const auto start = eps[locate];
const auto numbers = number[set<&Expr::low>][is<Kind::number>] >>
                     -(".." > number[set<&Expr::high>][is<Kind::range>]);
const auto value_def = start >>
                       (numbers | quoted[text_of<Kind::literal>] | word[text_of<Kind::name>]);
const auto arguments = argument[append] >> *(',' > argument[append]);
const auto call = lexeme[word[text_of<Kind::call>] >> '('] > -arguments > ')';
const auto pair = lit('<')[is_pair] > argument[append] > *(',' > argument[append]) > '>';
const auto atom_def = start >>
                      (call | value[assign] | bracketed_letters[text_of<Kind::letters>] |
                       lit('^')[is<Kind::anchor>] | pair | ('(' > choice[bracketed] > ')'));
const auto repeated_def = atom[assign] >>
                          -(lexeme[char_("?*+")[repeat] >> -number[set<&Expr::low>]] |
                            (char_('{')[repeat] > number[exactly] >
                             -(',' > number[set<&Expr::high>]) > '}'));
const auto item_def =
    (&(word >> ':') > word[set<&Expr::label>] > ':' > repeated[keep<&Expr::label>]) |
    repeated[assign];
const auto sequence_def = start >> *item[append] >> eps[unwrap] >>
                          -('@' > number[set<&Expr::weight>]);
const auto choice_def =
    start[descend][is<Kind::choice>] >> sequence[append] % '|' >> eps[unwrap][ascend];
const auto argument_def =
    !char_(")>,") >> -(&(word >> '=') >> word[set<&Expr::key>] >> '=') >> choice[keep<&Expr::key>];
const auto option_def = word[set<&Expr::key>] > value[keep<&Expr::key>];
const auto rule_def = (start >> word[set<&Rule::name>]) > *option[push<&Rule::options>] > "->" >
                      choice[set<&Rule::body>] > ';';
const auto file_def = *((lexeme["import" >> !word_letter] > value[push<&File::imports>] > ';') |
                        rule[push<&File::rules>]);

// NOLINTEND(bugprone-chained-comparison)

BOOST_SPIRIT_DEFINE(value, atom, repeated, item, sequence, choice, argument, option, rule, file)

}  // namespace

File parse(Source source) {
  State now{std::make_shared<const Source>(std::move(source))};
  Iterator at = now.source->text.data();
  const Iterator end = at + now.source->text.size();
  File result;
  std::string expected = "a rule";
  try {
    x3::phrase_parse(at, end, x3::with<State>(std::ref(now))[file], blank, result);
    if (at == end) return result;
  } catch (const x3::expectation_failure<Iterator>& failure) {
    at = failure.where();
    expected = failure.which();
    x3::parse(at, end, *blank);
  }
  now.place(at).fail("expected " + expected);
}

}  // namespace cistron::syntax

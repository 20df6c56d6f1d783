#include <shoal/core/einsum/expression.hpp>

#include <algorithm>
#include <functional>
#include <optional>

#include <shoal/core/checks.hpp>
#include <shoal/core/error.hpp>

namespace shoal::detail::contraction {
namespace {

constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

/// As in NumPy. The time to choose an order grows with the cube of this.
constexpr std::size_t max_inputs = 64;
/// Room for that many inputs of the highest rank, and for spaces.
constexpr std::size_t max_characters = 1024;

/// A label, and where it stands in the subscripts.
struct Mention {
  Label label;
  std::size_t position;
};

/// The subscripts of one operand.
struct Term {
  std::size_t position;
  std::vector<Mention> named{};
  /// Its position, if there is one.
  std::optional<std::size_t> ellipsis{};
  int labels_before_ellipsis = 0;

  [[nodiscard]] int named_count() const { return static_cast<int>(named.size()); }

  /// With the ellipsis as this many dimensions, which are aligned at their last.
  [[nodiscard]] std::vector<Mention> expanded(int ellipsis_rank) const {
    std::vector<Mention> all = named;
    for (int d = 1; ellipsis && d <= ellipsis_rank; ++d) {
      all.insert(all.begin() + labels_before_ellipsis, {first_letter - d, *ellipsis});
    }
    return all;
  }
};

bool is_printable(char character) { return ' ' <= character && character <= '~'; }

std::string counted(std::size_t count, const std::string& noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

class Parser {
 public:
  Parser(std::string_view subscripts, std::span<const ArrayLayout> inputs)
      : text_(subscripts), layouts_(inputs) {
    expression_.extents.fill(1);
    if (text_.size() > max_characters) {
      fail(max_characters,
           "the subscripts may have at most " + counted(max_characters, "character"));
    }
    read_terms();
    if (terms_.size() != inputs.size()) {
      fail(terms_.size() > inputs.size() ? terms_[inputs.size()].position : end_of_inputs_,
           "the subscripts name " + counted(terms_.size(), "input") + ", but the call has " +
               std::to_string(inputs.size()));
    }
    for (std::size_t input = 0; input < inputs.size(); ++input) match_input(input);
    if (output_) {
      match_output(*output_);
    } else {
      infer_output();
    }
  }

  [[nodiscard]] const Expression& expression() const { return expression_; }

 private:
  void read_terms() {
    Term* term = &terms_.emplace_back(Term{0});
    for (std::size_t position = 0; position < text_.size(); ++position) {
      const std::string_view rest = text_.substr(position);
      if (const std::size_t letter = letters.find(rest[0]); letter != std::string_view::npos) {
        term->named.push_back({first_letter + static_cast<Label>(letter), position});
      } else if (rest.starts_with("...")) {
        if (term->ellipsis) fail(position, "an operand may have only one ellipsis");
        term->ellipsis = position;
        term->labels_before_ellipsis = term->named_count();
        position += 2;
      } else if (rest.starts_with("->")) {
        if (output_) fail(position, "there may be only one '->'");
        end_of_inputs_ = position++;
        term = &output_.emplace(Term{position + 1});
      } else if (rest[0] == ',') {
        if (output_) fail(position, "there may be only one output");
        if (terms_.size() == max_inputs) {
          fail(position, "there may be at most " + counted(max_inputs, "input"));
        }
        term = &terms_.emplace_back(Term{position + 1});
      } else if (rest[0] != ' ') {
        fail(position, why_not_allowed(rest[0]));
      }
    }
  }

  static std::string why_not_allowed(char character) {
    if (character == '.') return "a dot must be part of an ellipsis, '...'";
    if (character == '-' || character == '>') return "the output must follow '->'";
    return "a label must be a letter from a to z or from A to Z";
  }

  void match_input(std::size_t input) {
    const Term& term = terms_[input];
    const ArrayLayout& layout = layouts_[input];
    const int unnamed = layout.rank - term.named_count();
    if (unnamed < 0 || (unnamed > 0 && !term.ellipsis)) {
      fail(unnamed < 0 ? term.named[layout.rank].position : term.position,
           describe(input) + " has " + counted(layout.rank, "dimension") + ", but " +
               counted(term.named.size(), "label"));
    }
    ellipsis_rank_ = std::max(ellipsis_rank_, unnamed);

    std::vector<Label>& labels = expression_.inputs.emplace_back();
    for (const Mention& mention : term.expanded(unnamed)) {
      const Index extent = layout.dimensions[labels.size()].extent;
      const auto earlier = std::find(labels.begin(), labels.end(), mention.label);
      if (earlier != labels.end() && layout.dimensions[earlier - labels.begin()].extent != extent) {
        fail(mention.position, describe(input) + " repeats this label on unequal extents");
      }
      broadcast(mention, extent, input);
      labels.push_back(mention.label);
    }
  }

  void broadcast(const Mention& mention, Index extent, std::size_t input) {
    ++mentions_[mention.label];
    if (extent == 1) return;
    Index& common = expression_.extents[mention.label];
    if (common != 1 && common != extent) {
      fail(mention.position, describe(input) + " has an extent of " + std::to_string(extent) +
                                 " here, which does not broadcast with the " +
                                 std::to_string(common) + " of " +
                                 describe(source_of_extent_[mention.label]));
    }
    common = extent;
    source_of_extent_[mention.label] = input;
  }

  void match_output(const Term& term) {
    if (ellipsis_rank_ > 0 && !term.ellipsis) {
      fail(term.position, "the output needs an ellipsis, since those of the inputs stand for " +
                              counted(ellipsis_rank_, "dimension"));
    }
    for (const Mention& mention : term.expanded(ellipsis_rank_)) {
      if (mentions_[mention.label] == 0) fail(mention.position, "no input has this label");
      if (contains(set_of(expression_.output), mention.label)) {
        fail(mention.position, "the output may not repeat a label");
      }
      add_to_output(mention);
    }
  }

  void infer_output() {
    for (Label label = first_letter - ellipsis_rank_; label < label_count; ++label) {
      if (label < first_letter || mentions_[label] == 1) add_to_output({label, text_.size()});
    }
  }

  void add_to_output(const Mention& mention) {
    if (expression_.output.size() == max_rank) {
      fail(mention.position, "the output may have at most " + counted(max_rank, "dimension"));
    }
    expression_.output.push_back(mention.label);
  }

  [[nodiscard]] std::string describe(std::size_t input) const {
    return "input " + std::to_string(input + 1) + " " + format_extents(layouts_[input]);
  }

  [[noreturn]] void fail(std::size_t position, const std::string& cause) const {
    constexpr std::size_t context = 40;
    const std::size_t first = position - std::min(position, context);
    std::string excerpt(text_.substr(first, position - first + context));
    std::replace_if(excerpt.begin(), excerpt.end(), std::not_fn(is_printable), '?');
    throw InvalidArgument(std::string(operation_label) + ": at character " +
                          std::to_string(position + 1) + ", " + cause + ":\n  " + excerpt + "\n  " +
                          std::string(position - first, ' ') + "^");
  }

  std::string_view text_;
  std::span<const ArrayLayout> layouts_;
  std::vector<Term> terms_;
  std::optional<Term> output_;
  std::size_t end_of_inputs_ = text_.size();

  int ellipsis_rank_ = 0;
  ForEachLabel mentions_{};
  std::array<std::size_t, label_count> source_of_extent_{};
  Expression expression_;
};

}  // namespace

LabelSet set_of(std::span<const Label> labels) {
  LabelSet set = 0;
  for (const Label label : labels) set |= only(label);
  return set;
}

std::string spell(std::span<const Label> labels) {
  std::string text;
  for (const Label label : labels) {
    if (label >= first_letter) {
      text += letters[label - first_letter];
    } else if (text.find('.') == std::string::npos) {
      text += "...";
    }
  }
  return text;
}

Expression parse(std::string_view subscripts, std::span<const ArrayLayout> inputs) {
  return Parser(subscripts, inputs).expression();
}

}  // namespace shoal::detail::contraction

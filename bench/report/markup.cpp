#include "report/markup.hpp"

#include <cmath>

#include "wording.hpp"

namespace shoal::bench {

Markup::Markup(const std::string& text) {
  for (const char letter : text) {
    if (std::string_view("&<>\"'").find(letter) == std::string_view::npos) {
      source_ += letter;
    } else {
      source_ += concat("&#", int{letter}, ";");
    }
  }
}

Markup Markup::verbatim(std::string_view source) {
  Markup markup;
  markup.source_ = source;
  return markup;
}

Attribute::Attribute(const char* key, double number)
    : name(key), value(concat(std::round(10 * number) / 10)) {}

Markup element(const char* name, std::initializer_list<Attribute> attributes,
               const Markup& content) {
  std::string source = std::string("<") + name;
  for (const Attribute& attribute : attributes) {
    source.append(" ").append(attribute.name).append("=\"").append(attribute.value.source()) += '"';
  }
  return Markup::verbatim(source + '>' + content.source() + "</" + name + '>');
}

}  // namespace shoal::bench

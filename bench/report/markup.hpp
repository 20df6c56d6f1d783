// HTML and SVG, built so that text can only ever be text.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace shoal::bench {

class Markup {
 public:
  Markup() = default;
  /// Both escape the text, and convert by themselves so that nothing is easier.
  Markup(const std::string& text);
  Markup(const char* text) : Markup(std::string(text)) {}

  /// For the page's own style and script.
  static Markup verbatim(std::string_view source);

  Markup& operator+=(const Markup& more) {
    source_ += more.source_;
    return *this;
  }
  friend Markup operator+(Markup first, const Markup& second) { return first += second; }

  [[nodiscard]] const std::string& source() const { return source_; }
  [[nodiscard]] bool empty() const { return source_.empty(); }

 private:
  std::string source_;
};

struct Attribute {
  Attribute(const char* key, const std::string& text) : name(key), value(text) {}
  /// To a tenth, which is enough for a pixel.
  Attribute(const char* key, double number);

  const char* name;
  Markup value;
};

Markup element(const char* name, std::initializer_list<Attribute> attributes,
               const Markup& content = {});

inline Markup element(const char* name, const Markup& content) {
  return element(name, {}, content);
}

}  // namespace shoal::bench

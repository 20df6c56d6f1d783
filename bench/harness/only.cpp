#include "harness/only.hpp"

#include <algorithm>
#include <stdexcept>

namespace shoal::bench {
namespace {

bool is_wanted(const std::string& impl, const Prefixes& prefixes) {
  return prefixes.empty() || std::ranges::any_of(prefixes, [&](const std::string& prefix) {
           return impl.starts_with(prefix);
         });
}

void narrow(Contender& contender, const Prefixes& prefixes) {
  contender.variants = [whole = contender, prefixes](const Cell& cell) {
    Variants variants = whole.variants(cell);
    std::erase_if(variants, [&](const Variant& variant) {
      return !is_wanted(impl_name(whole, variant), prefixes);
    });
    return variants;
  };
}

}  // namespace

bool may_be_wanted(const std::string& contender, const Prefixes& prefixes) {
  return is_wanted(contender, prefixes) ||
         std::ranges::any_of(prefixes, [&](const std::string& prefix) {
           return prefix.starts_with(contender + '-');
         });
}

void require_known(const Prefixes& prefixes, const std::vector<std::string>& contenders) {
  for (const std::string& prefix : prefixes) {
    const auto suits = [&](const std::string& name) { return may_be_wanted(name, {prefix}); };
    if (std::ranges::any_of(contenders, suits)) continue;
    std::string message = "there is no implementation \"" + prefix + "\"; choose from";
    for (const std::string& name : contenders) message.append(" ").append(name);
    throw std::invalid_argument(message);
  }
}

Field narrowed(Field field, const Prefixes& prefixes) {
  narrow(field.shoal, prefixes);
  narrow(field.portable, prefixes);
  for (Contender& peer : field.peers.loaded) narrow(peer, prefixes);
  return field;
}

}  // namespace shoal::bench

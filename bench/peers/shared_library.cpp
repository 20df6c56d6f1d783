#include "peers/shared_library.hpp"

#include <dlfcn.h>
#include <link.h>

#include <stdexcept>

namespace shoal::bench {
namespace {

int open_flags(SharedLibrary::Binding binding) {
  // AddressSanitizer ends a process that asks for deep binding.
  const bool sanitised = dlsym(RTLD_DEFAULT, "__asan_init") != nullptr;
  const bool deep = binding == SharedLibrary::Binding::own_names_first && !sanitised;
  return RTLD_NOW | RTLD_LOCAL | (deep ? RTLD_DEEPBIND : 0);
}

}  // namespace

SharedLibrary::SharedLibrary(const std::string& path, const std::string& file_name, Binding binding)
    : handle_(dlopen(path.c_str(), open_flags(binding))) {
  if (handle_ != nullptr) return;
  const std::string reason = dlerror();
  handle_ = dlopen(file_name.c_str(), open_flags(binding));
  if (handle_ == nullptr) throw std::runtime_error(reason);
}

void* SharedLibrary::address(const std::string& name) const {
  link_map* library = nullptr;
  if (dlinfo(handle_, RTLD_DI_LINKMAP, static_cast<void*>(&library)) != 0) {
    throw std::runtime_error(dlerror());
  }
  const std::string file = library->l_name;
  void* const found = dlsym(handle_, name.c_str());
  Dl_info owner{};
  if (found == nullptr || dladdr(found, &owner) == 0) {
    throw std::runtime_error(file + " has no " + name);
  }
  if (file != owner.dli_fname) {
    throw std::runtime_error(name + " is answered by " + owner.dli_fname + ", not by " + file);
  }
  return found;
}

}  // namespace shoal::bench

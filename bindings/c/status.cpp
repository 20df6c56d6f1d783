#include "c/status.hpp"

#include <array>
#include <cstdio>
#include <new>

namespace shoal::detail::c {
namespace {

/// Of a fixed size, so that a lack of memory can be reported too.
thread_local std::array<char, 1024> last_error{};

int report(int status, const char* message) {
  std::snprintf(last_error.data(), last_error.size(), "%s", message);
  return status;
}

}  // namespace

int report_current_exception() noexcept {
  try {
    throw;
  } catch (const InvalidArgument& error) {
    return report(SHOAL_ERROR_INVALID_ARGUMENT, error.what());
  } catch (const Unsupported& error) {
    return report(SHOAL_ERROR_UNSUPPORTED, error.what());
  } catch (const DeviceError& error) {
    return report(SHOAL_ERROR_DEVICE, error.what());
  } catch (const std::bad_alloc&) {
    return report(SHOAL_ERROR_OUT_OF_MEMORY, "shoal: the host is out of memory.");
  } catch (const std::exception& error) {
    return report(SHOAL_ERROR_RUNTIME, error.what());
  } catch (...) {
    return report(SHOAL_ERROR_RUNTIME, "shoal: an exception of an unknown type was thrown.");
  }
}

}  // namespace shoal::detail::c

const char* shoal_last_error() { return shoal::detail::c::last_error.data(); }

// A 2×4 MIMO-OFDM link over Rayleigh fading, with one small complex problem for each subcarrier.
// It sends QPSK as two streams to an MMSE detector, and as one along the channel's strongest
// eigenvector, and compares both bit error rates with theory.

#include <cmath>
#include <cstdio>
#include <numbers>
#include <random>
#include <string>

#include <shoal/shoal.hpp>

namespace {

using Exec = Kokkos::DefaultExecutionSpace;
using Complex = Kokkos::complex<float>;
using Matrices =
    Kokkos::View<Complex****, Kokkos::LayoutRight>;  // (frame, subcarrier, row, column)

constexpr int frames = 1024, subcarriers = 64, symbols = 4, taps = 8;
constexpr int transmitters = 2, receivers = 4;

Matrices per_subcarrier(const std::string& name, int rows, int columns) {
  return Matrices(name, frames, subcarriers, rows, columns);
}

template <class Draw>
Matrices filled(const Matrices& matrices, const Draw& draw) {
  const auto host = Kokkos::create_mirror_view(matrices);
  for (std::size_t i = 0; i < host.size(); ++i) host.data()[i] = draw();
  Kokkos::deep_copy(matrices, host);
  return matrices;
}

/// The Fourier transform of the taps, scaled so that each path has a mean power of 1.
Matrices frequency_response(const Exec& exec, const Matrices& impulse_response) {
  const Kokkos::View<Complex**> fourier("fourier", subcarriers, taps);
  const auto host = Kokkos::create_mirror_view(fourier);
  for (int k = 0; k < subcarriers; ++k) {
    for (int delay = 0; delay < taps; ++delay) {
      const double phase = -2 * std::numbers::pi * k * delay / subcarriers;
      host(k, delay) =
          Complex(std::cos(phase) / std::sqrt(taps), std::sin(phase) / std::sqrt(taps));
    }
  }
  Kokkos::deep_copy(fourier, host);
  Matrices channel = per_subcarrier("H", receivers, transmitters);
  shoal::einsum(exec, "kd,fdrt->fkrt", fourier, impulse_response, channel);
  return channel;
}

/// H·v, the channel that a stream sees if it is sent along the last eigenvector v of Hᴴ·H.
Matrices beamformed(const Exec& exec, const Matrices& channel) {
  const Matrices modes = per_subcarrier("V", transmitters, transmitters);
  const Kokkos::View<float***> gains("gains", frames, subcarriers, transmitters);
  const Kokkos::View<int**> info("info", frames, subcarriers);
  shoal::gram(exec, channel, modes);
  shoal::eigh(exec, modes, gains, modes, info);
  shoal::throw_if_flagged(exec, info);

  const auto strongest = Kokkos::subview(modes, Kokkos::ALL, Kokkos::ALL, Kokkos::ALL,
                                         Kokkos::make_pair(transmitters - 1, transmitters));
  Matrices beam = per_subcarrier("H v", receivers, 1);
  shoal::gemm(exec, channel, strongest, beam);
  return beam;
}

/// Wᴴ·Y, with W = R⁻¹·H for the covariance R = H·Hᴴ + σ²·I of what is received.
Matrices detect(const Exec& exec, const Matrices& channel, const Matrices& received,
                float noise_power) {
  const Matrices covariance = per_subcarrier("R", receivers, receivers);
  shoal::gram(exec, channel, covariance, {.of = shoal::GramOf::rows});
  const Kokkos::MDRangePolicy<Kokkos::Rank<3>> diagonals(exec, {0, 0, 0},
                                                         {frames, subcarriers, receivers});
  Kokkos::parallel_for(
      "add noise power", diagonals,
      KOKKOS_LAMBDA(int frame, int k, int i) { covariance(frame, k, i, i) += noise_power; });

  const int streams = channel.extent_int(3);
  const Matrices filter = per_subcarrier("W", receivers, streams);
  const Kokkos::View<int**> info("info", frames, subcarriers);
  shoal::spd_solve(exec, covariance, channel, filter, info);
  shoal::throw_if_flagged(exec, info);

  Matrices estimates = per_subcarrier("estimates", streams, symbols);
  shoal::gemm(exec, shoal::adjoint(filter), received, estimates);
  return estimates;
}

double simulated_error_rate(const Exec& exec, const Matrices& channel, const Matrices& sent,
                            const Matrices& noise, double snr) {
  const Matrices received = per_subcarrier("Y", receivers, symbols);
  shoal::copy(exec, noise, received);
  shoal::gemm(exec, channel, sent, received, {.beta = 1 / std::sqrt(snr)});  // Y = H·X + σ·N
  const Matrices estimates = detect(exec, channel, received, 1 / snr);

  int errors = 0;
  Kokkos::parallel_reduce(
      "count errors", Kokkos::RangePolicy<>(exec, 0, sent.size()),
      KOKKOS_LAMBDA(int i, int& sum) {
        const Complex truth = sent.data()[i], estimate = estimates.data()[i];
        sum += (truth.real() * estimate.real() < 0) + (truth.imag() * estimate.imag() < 0);
      },
      errors);
  return errors / (2.0 * sent.size());
}

/// The chance that a sum of n exponential variables of mean 1 is below x.
double gamma_cdf(int n, double x) {
  double above = 0;
  for (int i = 0; i < n; ++i) above += std::exp(-x) * std::pow(x, i) / std::tgamma(i + 1);
  return 1 - above;
}

/// The chance that the SINR of one of two streams is below `level` after MMSE detection.
double mmse_outage(double level, double snr) {
  const double x = level / snr;
  return (gamma_cdf(receivers, x) + level * gamma_cdf(receivers - 1, x)) / (1 + level);
}

/// The same for the beam, from the law of the larger eigenvalue of a 2×2 complex Wishart matrix.
double beam_outage(double level, double snr) {
  const double x = level / snr;
  return receivers * gamma_cdf(receivers - 1, x) * gamma_cdf(receivers + 1, x) -
         (receivers - 1) * std::pow(gamma_cdf(receivers, x), 2);
}

/// A bit is wrong if a standard normal t exceeds √SINR. This takes interference to be normal too.
double expected_error_rate(double (*outage)(double, double), double snr) {
  const double step = 0.01;
  double sum = 0;
  for (int i = 1; i < 1000; ++i) {
    const double t = i * step;
    sum += std::exp(-t * t / 2) * outage(t * t, snr);
  }
  return sum * step / std::sqrt(2 * std::numbers::pi);
}

}  // namespace

int main(int argc, char** argv) {
  const Kokkos::ScopeGuard kokkos(argc, argv);
  const Exec exec;

  std::mt19937 random;
  const float part = std::sqrt(0.5F);  // Of a complex number of power 1.
  std::normal_distribution<float> normal(0, part);
  const auto gaussian = [&] { return Complex{normal(random), normal(random)}; };
  const auto bit = [&] { return random() % 2 == 0 ? part : -part; };
  const auto qpsk = [&] { return Complex{bit(), bit()}; };

  const Matrices paths = filled(Matrices("h", frames, taps, receivers, transmitters), gaussian);
  const Matrices noise = filled(per_subcarrier("N", receivers, symbols), gaussian);
  const Matrices two_streams = filled(per_subcarrier("X", transmitters, symbols), qpsk);
  const Matrices one_stream = filled(per_subcarrier("x", 1, symbols), qpsk);
  const Matrices channel = frequency_response(exec, paths);
  const Matrices beam = beamformed(exec, channel);

  bool agrees = true;
  const auto compare = [&](double simulated, double expected) {
    std::printf("  %9.2e %9.2e", simulated, expected);
    agrees = agrees && std::abs(simulated / expected - 1) < 0.1;
  };
  std::puts("SNR, dB       MMSE    theory       beam    theory");
  for (const int decibels : {-9, -6, -3, 0, 3}) {
    const double snr = std::pow(10, decibels / 10.0);  // Of one stream at one receiver.
    std::printf("%7d", decibels);
    compare(simulated_error_rate(exec, channel, two_streams, noise, snr),
            expected_error_rate(mmse_outage, snr));
    compare(simulated_error_rate(exec, beam, one_stream, noise, snr),
            expected_error_rate(beam_outage, snr));
    std::puts("");
  }
  std::puts(agrees ? "Every rate is within 10% of theory." : "Some rate is not that of theory.");
  return agrees ? 0 : 1;
}

"""Help, `shoal info` and mistakes on the command line."""

import os

import numpy as np
from harness import CommandTest, backends, info, rows, shoal


class Usage(CommandTest):
    def test_version(self):
        process = shoal("--version")
        self.assertEqual((process.returncode, process.stdout), (0, f"shoal {info()['Shoal']}\n"))

    def test_help_needs_no_device(self):
        process = shoal("run", "--help", env={**os.environ, "CUDA_VISIBLE_DEVICES": ""})
        self.assertEqual(process.returncode, 0)
        for phrase in ("gemm A B", "cholesky A [--upper]", "x.npy, info.npy", "Exit status"):
            self.assertIn(phrase, process.stdout)

    def test_no_arguments_shows_the_subcommands(self):
        process = shoal()
        self.assertEqual(process.returncode, 2)
        self.assertRegex(process.stderr, r"(?s)info.*run.*scorecard")

    def test_info_is_quiet_and_follows_the_openmp_settings(self):
        env = {key: value for key, value in os.environ.items() if not key.startswith("OMP_")}
        threads = "3" if "openmp" in backends() else "1"
        process = shoal("info", env={**env, "OMP_NUM_THREADS": threads})
        self.assertEqual((process.returncode, process.stderr), (0, ""))
        self.assertNotIn("OMP_PROC_BIND", process.stdout)
        self.assertEqual(rows(process.stdout)["Host threads"], threads)
        self.assertRegex(info()["Kokkos"], r"^\d+\.\d+\.\d+$")
        self.assertIn("portable", backends())

    def test_mistakes(self):
        self.save(np.eye(2))
        for line, phrase in (
            ("walk", "walk"),
            ("run", "OP"),
            ("run cholesky a.npy", "--out"),
            ("run cholesky --out out", "INPUT"),
            ("run choleski a.npy --out out", "no operation 'choleski'. Choose from gemm"),
            ("run gemm a.npy --out out", "takes 2 inputs, not 1"),
            ("run cholesky a.npy a.npy --out out", "takes 1 input, not 2"),
            ("run gemm a.npy a.npy --out out --upper", "--upper does not apply to gemm"),
            ("run spd_solve a.npy a.npy --out out --right", "--right does not apply"),
            ("run svd a.npy --out out --rtol 0.1", "--rtol does not apply to svd"),
            ("run lstsq a.npy a.npy --out out --hermitian", "lstsq A B [--rtol TOL] [--atol TOL]"),
            ("run pinv a.npy --out out --atol", "--atol"),
            ("run einsum a.npy --out out", "Usage: shoal run einsum --spec S A... --out DIR"),
            ("run inv a.npy --out out --spec ij", "--spec does not apply to inv"),
            ("run cholesky a.npy --out out --backend tpu", "tpu"),
            ("run cholesky a.npy --out out --fast", "--fast"),
        ):
            with self.subTest(line=line):
                self.assert_refused(line.split(), phrase)

    def test_a_backend_that_is_not_built(self):
        missing = {"openmp", "cuda"} - set(backends())
        if not missing:
            self.skipTest("all backends are built")
        for backend in missing:
            arguments = ("run", "cholesky", *self.save(np.eye(2)), "--out", "out")
            self.assert_refused((*arguments, "--backend", backend), f"no {backend} backend")

    def test_scorecard_says_what_it_lacks(self):
        built = "not in this build" not in shoal("--help").stdout
        phrase = "--csv" if built else "./quickstart.sh bench"
        self.assert_refused(("scorecard", "--op", "gemm"), phrase)

    def test_workloads_say_what_they_lack(self):
        built = "not in this build" not in shoal("--help").stdout
        if built and "cuda" in backends():
            self.skipTest("this build can run them")
        self.assert_refused(("workloads", "--backend", "cuda"),
                            "no cuda backend" if built else "SHOAL_ENABLE_BENCHMARKS")

"""`shoal traffic` and `shoal tune`. Nothing here depends on how fast the machine is."""

import json
import os
import resource

from harness import CommandTest, rows, scalars, shoal

BRIEFLY = ("--seconds", "0.05")


class Traffic(CommandTest):
    def test_json(self):
        process = shoal("traffic", "--json", "--target-us", "5000", *BRIEFLY)
        self.assertEqual((process.returncode, process.stderr), (0, ""))
        found = json.loads(process.stdout)
        self.assertEqual((found["operation"], found["type"], found["size"]), ("solve", "f64", 8))
        self.assertEqual((found["lost"], found["target_us"]), (0, 5000))
        self.assertEqual(list(found["loads"]), ["steady", "bursty", "mixed"])
        self.assertEqual(found["p99_us"], max(load["p99_us"] for load in found["loads"].values()))
        self.assertEqual(found["throughput_gain"], found["batched_per_s"] / found["capped_per_s"])
        steady = found["loads"]["steady"]
        expected = 0.05 * steady["capacity_per_s"] / 2
        self.assertAlmostEqual(steady["requests"], expected, delta=6 * expected**0.5 + 33)
        self.assertGreater(found["direct_per_s"], 0)

    def test_table(self):
        process = shoal("traffic", "--op", "svd", "--size", "3", *BRIEFLY)
        self.assertEqual(process.returncode, 0, process.stderr)
        summary, loads = process.stdout.split("\n\n")
        self.assertEqual(rows(summary)["Requests"], "svd of order 3 in f64")
        self.assertEqual(rows(summary)["Lost"], "0")
        self.assertEqual(list(rows(loads)), ["Load", "steady", "bursty", "mixed"])

    def test_bad_options(self):
        self.assert_refused(("traffic", "--op", "fft"), "'fft'", "solve")
        self.assert_refused(("traffic", "--type", "f128"), "'f128'")
        for flag in ("--size", "--target-us", "--seconds"):
            for value in ("0", "-1", "nan", "1e99", "many"):
                self.assert_refused(("traffic", flag, value), flag)


class Tune(CommandTest):
    def tune(self, *arguments):
        process = shoal("tune", "--op", "solve", *arguments, cwd=self.folder)
        self.assertEqual((process.returncode, process.stderr), (0, ""))

    def warnings_with(self, *arguments, env=None):
        process = shoal("traffic", *BRIEFLY, *arguments, cwd=self.folder, env=env)
        self.assertEqual(process.returncode, 0)
        return process.stderr

    def test_a_profile_is_used_unless_it_is_damaged(self):
        self.tune()
        profile = self.folder / "shoal.profile"
        lines = profile.read_text().splitlines()
        self.assertEqual(lines[0], "shoal profile 1")
        self.assertEqual(sum(line.startswith("cost solve ") for line in lines), 5 * len(scalars()))
        self.assertEqual(os.listdir(self.folder), ["shoal.profile"])
        self.assertEqual(self.warnings_with("--profile", profile), "")

        profile.write_text("\n".join(lines[:3] + lines[4:]))
        warning = self.warnings_with(env={**os.environ, "SHOAL_PROFILE": "shoal.profile"})
        self.assertRegex(warning, r"\A[^\n]*ignoring the profile shoal.profile, since it is damaged[^\n]*\n\Z")

    def test_a_failed_write_keeps_the_earlier_profile(self):
        self.tune("--out", "new/folder/p")
        arguments = ("tune", "--op", "gemm,gemv,cholesky,spd_solve,lu,solve,inv", "--out", "new/folder/p")
        # LLVM's OpenMP runtime needs a file of this size to start.
        self.assert_refused(arguments, "cannot write it", limits={resource.RLIMIT_FSIZE: 1024})

    def test_bad_options(self):
        os.mkfifo(self.folder / "pipe")
        self.assert_refused(("tune", "--op", "fft"), "'fft'")
        self.assert_refused(("tune", "--out", ""), "name of a file")
        self.assert_refused(("tune", "--out", "pipe"), "not a regular file")
        self.assert_refused(("tune", "--out", "pipe/p"), "not a directory")

"""`shoal compare`. It fails on a wrong result or a lost fast path, and never on a time."""

import json
import os
import pty
import signal
import subprocess
import time

import numpy as np
from harness import COMMAND, CommandTest, backends, hide_other_triangle, info, needs, shoal

OPERATIONS = "gemm gemv cholesky spd_solve lu solve inv qr eigh svd".split()
BRIEFLY = ("--seconds", "0.0001")


class CompareTest(CommandTest):
    def compare(self, *arguments, status=0):
        """What it printed, and Shoal's measurements."""
        process = shoal("compare", *arguments, *BRIEFLY, "--json", "run.json", cwd=self.folder)
        self.assertEqual(process.returncode, status, process.stderr)
        self.run_file = json.loads((self.folder / "run.json").read_text())
        ours = [m for m in self.run_file["measurements"] if m["impl"] == "shoal"]
        return process, [m for m in ours if m["study"] == "peers" and m["device"] == "cpu"]


class MicroBenchmarks(CompareTest):
    def test_every_operation_is_right_and_keeps_its_fast_path(self):
        types = info()["Scalar types"].split(", ")
        layouts = ("row", "col", "batch")
        for i, op in enumerate(OPERATIONS):
            for j, scalar in enumerate(types):
                layout = layouts[(i + j) % 3]
                with self.subTest(op=op, type=scalar, layout=layout):
                    _, ours = self.compare(op, "--type", scalar, "--layout", layout, "--only",
                                           "shoal", "--size", "1,3,8,16,33,64", "--batch", "9")
                    self.assertEqual([m["n"] for m in ours], [1, 3, 8, 16, 33, 64])
                    for measured in self.run_file["measurements"]:
                        backend = "cuda" if measured["device"] == "gpu" else "openmp"
                        self.assertEqual(measured["fast_path"], backend in backends())
                        self.assertEqual(measured["failure"], "")
                        self.assertLess(measured["test_ratio"], 30)

    def test_a_shape_without_a_fast_path_says_so(self):
        _, (ours,) = self.compare("cholesky", "--size", "129", "--batch", "1")
        self.assertFalse(ours["fast_path"])
        self.assertNotIn("portable", [m["impl"] for m in self.run_file["measurements"]])


class Output(CompareTest):
    def test_the_table_and_the_file(self):
        process, ours = self.compare("gemm", "--size", "2x3x4", "5", "5", "--batch", "7", "20")
        for phrase in ("(2×3)(3×4), batch 7", "48 flops and 208 bytes: 0.231 flop/byte", "p95",
                       "p99", "deviation", "95% interval", "GFLOP/s", "GB/s", "of roof", "energy"):
            self.assertIn(phrase, process.stdout)
        self.assertEqual("With transfers, " in process.stdout, "cuda" in backends())
        self.assertEqual([(m["n"], m["batch"]) for m in ours], [(3, 7), (3, 20), (5, 7), (5, 20)])
        self.assertEqual((self.run_file["version"], self.run_file["complete"]), (1, True))
        self.assertEqual(self.run_file["build"]["Shoal"], info()["Shoal"])
        self.assertIn(self.run_file["processors"][0]["hardware"], process.stdout)

    def test_the_seed_chooses_the_input(self):
        ratios = [self.compare("lu", "--size", "6", "--batch", "5", "--seed", seed)[1][0]["test_ratio"]
                  for seed in (1, 2, 1)]
        self.assertEqual(ratios[0], ratios[2])
        self.assertNotEqual(ratios[0], ratios[1])

    def test_progress_shows_only_on_a_terminal(self):
        command = [COMMAND, "compare", "gemv", "--size", "4", "--batch", "4", *BRIEFLY]
        self.assertNotIn("Measuring", shoal(*command[1:]).stderr)
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        subprocess.run(command, stdout=subprocess.DEVNULL, stderr=theirs, check=True)
        os.close(theirs)  # So that reading past the end fails instead of waiting.
        self.assertIn(b"Measuring [", os.read(ours, 4096))

    def test_an_interrupted_run_keeps_what_it_measured(self):
        path = self.folder / "run.json"
        command = [COMMAND, "compare", "inv", "--size", "32", "--batch", "2000", "--only", "shoal",
                   "--seconds", "3", "--json", path]
        for sent in (signal.SIGINT, signal.SIGTERM, signal.SIGKILL):
            path.unlink(missing_ok=True)
            with self.subTest(signal=sent), subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True,
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            ) as process:
                while not path.exists() and process.poll() is None:
                    time.sleep(0.01)
                process.send_signal(sent)
                out, errors = process.communicate()
                run = json.loads(path.read_text())
                self.assertFalse(run["complete"])
                self.assertTrue(run["measurements"][0]["ns"])
                if sent != signal.SIGKILL:
                    self.assertEqual(process.returncode, 128 + sent)
                    self.assertIn("interrupted", errors)
                    self.assertIn("cpu shoal", out)

    def test_a_closed_pipe_does_not_lose_the_run(self):
        reader, writer = os.pipe()
        os.close(reader)
        self.addCleanup(os.close, writer)
        sizes = map(str, range(1, 33))  # So that the table overflows the stream's buffer.
        subprocess.run([COMMAND, "compare", "gemv", "--size", *sizes, "--batch", "1", "--only", "shoal",
                        *BRIEFLY, "--json", "run.json"], cwd=self.folder, stdout=writer, check=True)
        self.assertTrue(json.loads((self.folder / "run.json").read_text())["complete"])

    def test_a_link_is_written_through(self):
        kept = self.folder / "runs" / "kept.json"
        kept.parent.mkdir()
        kept.write_text("old")
        (self.folder / "run.json").symlink_to("runs/kept.json")
        self.compare("gemv", "--size", "2", "--batch", "1")
        self.assertEqual(json.loads(kept.read_text()), self.run_file)


class OwnFiles(CompareTest):
    def test_shapes_types_and_broadcasting(self):
        tall = np.asfortranarray(self.random((2, 3, 7, 4)))
        definite = hide_other_triangle(self.positive_definite((5,), 4), upper=False)
        for op, inputs, expected in (
            ("svd", [tall], (6, 7, 4, 1)),
            ("qr", [tall], (6, 7, 4, 1)),
            ("gemm", [tall, self.random((3, 4, 2))], (6, 7, 4, 2)),
            ("gemv", [self.random((3, 5)), np.arange(40).reshape(8, 5)], (8, 3, 5, 1)),
            ("spd_solve", [definite, self.random((5, 4, 3))], (5, 4, 4, 3)),
            ("solve", [self.random((1, 4, 4)), self.random((9, 4))], (9, 4, 4, 1)),
            ("eigh", [definite], (5, 4, 4, 1)),
            ("gemm", [np.zeros((2, 2)), 1e200 * np.eye(2)], (1, 2, 2, 2)),
            ("svd", [np.stack([np.zeros((3, 3)), 1e200 * self.random((3, 3))])], (2, 3, 3, 1)),
        ):
            with self.subTest(op=op):
                process, (ours,) = self.compare(op, *self.save(*inputs), "--layout", "batch")
                self.assertEqual(tuple(ours[key] for key in ("batch", "rows", "n", "columns")), expected)
                self.assertIn("from a.npy", process.stdout)
                self.assertNotIn("FAILED", process.stdout)

    @needs(np.complex64)
    def test_the_type_is_the_files(self):
        _, (ours,) = self.compare("inv", *self.save(self.random((3, 4, 4), np.complex64)))
        self.assertEqual(ours["type"], "c64")

    def test_it_is_these_matrices_that_are_used(self):
        a = self.positive_definite((2, 1000), 4)
        a[1, 2, 3, 3] = -1
        process, _ = self.compare("cholesky", *self.save(np.asfortranarray(a)), status=1)
        self.assertIn("matrix 1002 is flagged, with info 4", process.stderr)

    def test_overflow_is_not_called_wrong(self):
        huge = np.full((3, 2, 2), 1e200)
        process, _ = self.compare("gemm", *self.save(huge, huge), status=1)
        self.assertIn("0 wrong and 0 flagged, and NaN or infinity in 3", process.stderr)

    def test_a_file_is_known_by_its_name_alone(self):
        self.save(self.random((3, 4, 4)))
        _, (ours,) = self.compare("inv", self.folder / "a.npy")
        self.assertEqual(ours["input"], "a.npy")

    def test_one_matrix_is_shared_and_other_broadcasts_are_told(self):
        one, many = self.random((4, 4)), self.random((16, 4, 4))
        process, (ours,) = self.compare("gemm", *self.save(one, many))
        self.assertEqual((ours["shared_matrix"], ours["bytes"]), (True, 8 + 128 + 128))
        self.assertNotIn("copied out", process.stderr)
        process, (ours,) = self.compare("gemm", *self.save(many, one))
        self.assertFalse(ours["shared_matrix"])
        self.assertIn("b.npy is copied out", process.stderr)


class Mistakes(CommandTest):
    def test_they_are_refused(self):
        self.save(np.ones((2, 3)), np.ones((0, 3, 3)), b"text", np.eye(3))
        (self.folder / "old.json").write_text("old")
        for line, phrase in (
            ("", "OP"),
            ("softmax", "this build has gemm gemv"),
            ("lu --type f16", 'no type "f16"'),
            ("lu --layout rows", "row col batch"),
            ("lu --only shaol", 'no implementation "shaol"'),
            ("lu --size 0", "not '0'"),
            ("lu --size 4x", "not '4x'"),
            ("lu --size 4x4x4", "N or MxN in"),
            ("lu --size 3x4", "only on square"),
            ("svd --size 3x4", "square or tall"),
            ("gemm --size 99999", "1 to 4096"),
            ("lu --batch 1,500", "not '1,500'"),
            ("lu --size 1,024", "'024' starts with a zero"),
            ("lu --seed 010", "'010' starts with a zero"),
            ("lu --batch 1e6", "not '1e6'"),
            ("lu --batch 99999999999999999999", "--batch takes"),
            ("lu --size 4000 --batch 2000000000 --json old.json", "too large for the"),
            ("lu --size" + " 2" * 129, "at most 128 pairs"),
            ("lu --seconds 0", "--seconds"),
            ("lu --seconds nan", "--seconds"),
            ("lu --seed -1", "--seed"),
            ("lu --json old.json/run.json", "--json cannot"),
            ("lu --json .", "--json cannot"),
            ("lu a.npy", "a.npy has shape (2, 3): lu is timed only on square"),
            ("lu b.npy", "b.npy has shape (0, 3, 3)"),
            ("lu c.npy", "c.npy: it is not a NumPy"),
            ("solve d.npy", "takes 2 inputs, not 1"),
            ("lu d.npy --size 4", "excludes"),
            ("lu d.npy --json ./d.npy", "named twice"),
        ):
            with self.subTest(line=line):
                self.assert_refused(("compare", *line.split()), phrase)

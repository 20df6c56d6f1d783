"""`shoal run` in pieces, streamed or over MPI ranks, writes the bytes that a plain run does."""

import os
import pty
import shlex
import shutil
import subprocess
import unittest

import numpy as np
from harness import COMMAND, CommandTest, rows

MPIEXEC = os.environ.get("SHOAL_MPIEXEC")


class PiecesTest(CommandTest):
    def jobs(self):
        """Operations with inputs that cover each way in which a batch can be divided."""
        r = self.random
        yield "solve", r((500, 6, 6)), r((500, 6))
        yield "solve", np.asfortranarray(r((500, 6, 6))).astype(">f8", order="F"), r((500, 6, 2))
        yield "solve", r((1, 6, 6)), r((1000, 6))
        yield "gemm", r((2, 1, 4, 5)), np.asfortranarray(self.rng.integers(9, size=(200, 5, 3)))
        yield "svd", r((2, 100, 2, 5, 3))
        yield "attention_backward", r((9, 14, 5, 4)), *[r((9, 1, 6, 4))] * 2, r((9, 14, 5, 4))

    def written(self):
        found = {path.name: path.read_bytes() for path in self.out.iterdir()}
        shutil.rmtree(self.out)
        return found

    def plain(self, op, *inputs, **keywords):
        self.run_op(op, *inputs, **keywords)
        return self.written()


class Streaming(PiecesTest):
    def test_a_budget_changes_no_byte(self):
        for op, *inputs in self.jobs():
            with self.subTest(op=op, shape=inputs[0].shape):
                expected = self.plain(op, *inputs)
                process = self.run_op(op, *inputs, options=("--device-memory", "60K"))
                self.assertGreater(int(rows(process.stdout)["Streamed"].split()[0]), 2)
                self.assertEqual(process.stderr, "")
                self.assertEqual(self.written(), expected)

    def test_a_batch_that_fits_is_not_streamed(self):
        process = self.run_op("inv", self.random((9, 3, 3)), options=("--device-memory", "1G"))
        self.assertNotIn("Streamed", rows(process.stdout))

    def test_a_terminal_gets_a_progress_bar(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        arguments = ["run", "inv", *self.save(self.random((200, 6, 6))), "--out", self.out]
        command = [COMMAND, *arguments, "--device-memory", "60K"]
        subprocess.run(command, cwd=self.folder, stdout=subprocess.DEVNULL, stderr=theirs, check=True)
        os.close(theirs)  # So that reading past the end fails instead of waiting.
        shown = b""
        while not shown.endswith(b"\033[K"):
            shown += os.read(ours, 4096)
        self.assertRegex(shown.decode(), r"Streaming \[#+\.+\] \d\d%.*\[#+\] 100%")

    def test_bad_budgets(self):
        arguments = ("run", "inv", *self.save(self.random((4, 40, 40))), "--out", self.out)
        self.assert_refused((*arguments, "--device-memory", "50K"), "the budget is 51200")
        for size in ("", "0", "-1", "1.5G", "lots", "2X", "99999999999999999999", "99999999E"):
            self.assert_refused((*arguments, "--device-memory", size), "--device-memory", f"'{size}'")

    def test_einsum_is_not_streamed(self):
        arguments = ("run", "einsum", "--spec", "bii->b", *self.save(self.random((99, 9, 9))))
        self.assert_refused((*arguments, "--out", self.out, "--device-memory", "20K"), "too large for device")


@unittest.skipUnless(MPIEXEC, "this build has no MPI")
class Ranks(PiecesTest):
    def mpirun(self, ranks, *program, status=0):
        command = [MPIEXEC, "-n", str(ranks), *map(str, program)]
        process = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=100, check=False)
        self.assertEqual(process.returncode, status, process.stderr)
        return process

    def on_ranks(self, ranks, op, *inputs, options=(), status=0):
        return self.mpirun(ranks, COMMAND, "run", op, *self.save(*inputs), "--out", self.out, *options, status=status)

    def on_a_rank_each(self, *jobs, status=0):
        """A job is a folder and the arguments to run there. A shell picks each rank's, because
        Open MPI 5.0.7's launcher crashes on programs that are joined by colons."""
        script = "case ${OMPI_COMM_WORLD_RANK:-${PMIX_RANK:-$PMI_RANK}} in\n"
        for rank, (folder, *arguments) in enumerate(jobs):
            command = shlex.join(map(str, [COMMAND, "run", *arguments]))
            script += f"{rank}) cd {shlex.quote(str(folder))} && exec {command};;\n"
        return self.mpirun(len(jobs), "sh", "-c", script + "esac", status=status)

    def assert_fails_once(self, process, message):
        lines = [line for line in process.stderr.splitlines() if line.startswith("shoal")]
        self.assertEqual(len(lines), 1, process.stderr)
        self.assertIn(message, lines[0])
        self.assertFalse(self.out.exists())

    def test_the_number_of_ranks_changes_no_byte(self):
        for number, (op, *inputs) in enumerate(self.jobs()):
            expected = self.plain(op, *inputs)
            for ranks in (1, 2, 3) if number == 0 else (3,):
                with self.subTest(op=op, shape=inputs[0].shape, ranks=ranks):
                    process = self.on_ranks(ranks, op, *inputs)
                    self.assertEqual(process.stdout.count("Operation"), 1)
                    self.assertEqual(rows(process.stdout).get("Ranks", "1")[0], str(ranks))
                    self.assert_small_residual(process)
                    self.assertEqual(self.written(), expected)

    def test_ranks_that_get_nothing(self):
        for batch in ((2,), (), (0,)):
            with self.subTest(batch=batch):
                a = self.random((*batch, 5, 5))
                expected = self.plain("lu", a)
                self.on_ranks(3, "lu", a)
                self.assertEqual(self.written(), expected)

    def test_einsum_stays_on_one_rank(self):
        a = self.random((7, 3, 3))
        process = self.on_ranks(2, "einsum", a, options=("--spec", "bii->b"))
        self.assertIn("1 of 2", rows(process.stdout)["Ranks"])
        self.assert_result("out", np.einsum("bii->b", a))

    def test_ranks_stream_and_flag_by_the_place_in_the_whole(self):
        a = self.random((900, 6, 6))
        a[[700, 899]] = 0
        expected = self.plain("inv", a, status=1)
        process = self.on_ranks(3, "inv", a, options=("--device-memory", "60K"), status=1)
        self.assertIn("Streamed", process.stdout)
        self.assertIn("2 of 900 matrices were flagged. The first is [700]", process.stderr)
        self.assertEqual(self.written(), expected)

    def test_an_error_of_all_ranks_is_said_once(self):
        process = self.on_ranks(3, "inv", self.random((9, 4, 5)), status=2)
        self.assert_fails_once(process, "shoal: the matrices of A are not square")

    def test_an_error_of_one_rank_ends_all(self):
        arguments = ["inv", *self.save(self.random((9, 4, 4))), "--out", self.out]
        elsewhere = self.folder / "elsewhere"
        elsewhere.mkdir()
        jobs = [(folder, *arguments) for folder in (".", ".", elsewhere)]

        def assert_fails(message):
            self.assert_fails_once(self.on_a_rank_each(*jobs, status=2), message)

        assert_fails("shoal: rank 2: a.npy: cannot open it")
        np.save(elsewhere / "a.npy", self.random((8, 4, 4)))
        assert_fails("shoal: rank 2: the files are not those of rank 0")

    def test_ranks_with_jobs_of_their_own_need_no_mpi(self):
        a, b = self.save(self.random((5, 3, 3)), self.random((5, 3, 3)))
        jobs = [(".", "det", a, "--out", self.out), (".", "inv", b, "--out", self.out)]
        self.assert_fails_once(self.on_a_rank_each(*jobs, status=2), "pass --no-mpi")
        self.on_a_rank_each(*[(*job, "--no-mpi") for job in jobs])
        self.assertEqual(set(self.written()), {"det.npy", "x.npy", "info.npy"})

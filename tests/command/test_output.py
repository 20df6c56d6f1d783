"""All results are written or none, and nothing else in the directory is touched."""

import os
import resource
import unittest

import numpy as np
from harness import CommandTest, needs


@needs(np.float64)
class Output(CommandTest):
    def refuse(self, out, *phrases, a=None, limits=None):
        (name,) = self.save(np.eye(2) if a is None else a)
        self.assert_refused(("run", "cholesky", name, "--out", out), *phrases, limits=limits)

    def test_missing_parents_are_created(self):
        self.out = self.folder / "several" / "new levels"
        self.run_op("cholesky", np.eye(2))
        self.assertEqual(sorted(os.listdir(self.out)), ["info.npy", "l.npy"])

    def test_bad_input_creates_no_directory(self):
        self.refuse("new/out", "not square", a=np.ones((2, 3)))

    def test_a_file_in_place_of_the_directory(self):
        (self.folder / "taken").write_text("mine")
        for out in ("taken", "taken/", "taken/below"):
            self.refuse(out, "taken: it is not a directory")

    def test_a_directory_in_place_of_a_result(self):
        (self.out / "info.npy").mkdir(parents=True)
        np.save(self.out / "l.npy", np.arange(3))
        self.refuse("out", "info.npy: it is a directory")

    @unittest.skipIf(os.geteuid() == 0, "root can write anywhere")
    def test_a_read_only_directory(self):
        self.out.mkdir(mode=0o555)
        self.refuse("out", "out: cannot write there")

    def test_a_failed_write_undoes_everything(self):
        # l.npy is empty and fits, so it is the second file that fails, as on a disk that fills up.
        a, limits = np.zeros((2**20, 0, 0)), {resource.RLIMIT_FSIZE: 2**21}
        self.refuse("new/out", "info.npy: cannot write it", a=a, limits=limits)
        self.run_op("cholesky", np.eye(2))
        self.refuse("out", "info.npy: cannot write it", a=a, limits=limits)

    def test_a_result_can_replace_an_input_and_leaves_other_files(self):
        self.run_op("spd_solve", 4 * np.eye(2), np.array([8.0, 16.0]))
        info_before = self.snapshot()[self.out / "info.npy"]
        self.run_op("solve_triangular", 2 * np.eye(2), "out/x.npy")
        self.assert_result("x", np.array([1.0, 2.0]))
        self.assertEqual(sorted(os.listdir(self.out)), ["info.npy", "x.npy"])
        self.assertEqual(self.snapshot()[self.out / "info.npy"], info_before)

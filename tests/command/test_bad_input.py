"""Bad input gets one line that names the file and the cause, and earlier results survive it."""

import gzip
import math
import os
import resource
import unittest

import numpy as np
from harness import SCALARS, CommandTest, header_for, needs, npy_bytes, scalars, shoal

GOOD = npy_bytes(header_for((2, 2)), np.eye(2, dtype="<f8").tobytes())


class BadInputTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.out.mkdir()
        for name in ("c", "l", "x", "info"):
            np.save(self.out / name, np.arange(3))

    def refuse(self, op, inputs, *phrases, limits=None):
        with self.subTest(phrases=phrases):
            arguments = ("run", op, *self.save(*inputs), "--out", self.out)
            self.assert_refused(arguments, *phrases, limits=limits)

    def refuse_file(self, content, cause):
        name = content if isinstance(content, str) else "b.npy"
        self.refuse("gemm", (GOOD, content), f"{name}: ", cause)


class BadFiles(BadInputTest):
    def test_not_a_readable_file(self):
        (self.folder / "folder.npy").mkdir()
        os.mkfifo(self.folder / "pipe.npy")
        self.refuse_file("missing.npy", "cannot open it")
        self.refuse_file("folder.npy", "directory")
        self.refuse_file("pipe.npy", "not a regular file")

    @unittest.skipIf(os.geteuid() == 0, "root can read any file")
    def test_no_permission(self):
        (self.folder / "locked.npy").touch(mode=0)
        self.refuse_file("locked.npy", "cannot open it")

    def test_not_npy(self):
        np.savez(self.folder / "arrays.npz", a=np.eye(2))
        self.refuse_file("arrays.npz", "zip archive")
        self.refuse_file(b"", "empty")
        self.refuse_file(b"1,0\n0,1\n", "not a NumPy")
        self.refuse_file(b"1", "not a NumPy")
        self.refuse_file(gzip.compress(GOOD), "gzip")
        self.refuse_file(GOOD.replace(b"NUMPY\x01", b"NUMPY\x04"), "version 4.0")

    def test_cut_off(self):
        for length in (3, 6, 9, 10, 40, len(GOOD) - 32, len(GOOD) - 1):
            self.refuse_file(GOOD[:length], "cut off")

    def test_not_numbers(self):
        self.refuse_file(np.array([["a"]]), "strings")
        self.refuse_file(np.array([[b"a"]]), "strings")
        self.refuse_file(np.array([[None]]), "Python objects")
        self.refuse_file(np.zeros((2, 2), "f8,i4"), "structured")
        self.refuse_file(np.zeros((2, 2), "datetime64[ns]"), "dates")
        self.refuse_file(np.zeros((2, 2), "timedelta64[s]"), "times")
        self.refuse_file(np.zeros((2, 2), "V2"), "raw bytes")
        for descr, cause in (("<f16", "long doubles"), ("<c32", "long doubles"), ("", "unknown")):
            self.refuse_file(npy_bytes(header_for((1, 1), descr), bytes(32)), cause)

    def test_a_header_that_claims_too_much(self):
        # In 64 bits, the second wraps round to no entries and the third to no bytes.
        for shape in ((10**9, 8, 8), (2**32, 2**32), (2**61, 1), (2**62,) * 30):
            self.refuse_file(npy_bytes(header_for(shape), bytes(32)), "missing")
        self.refuse_file(npy_bytes(header_for((2**62, 2**62, 0))), "too large")
        self.refuse_file(b"\x93NUMPY\x02\x00\xff\xff\xff\xff{", "cut off")

    def test_damaged_headers(self):
        good = header_for((2, 2))
        for header in (
            "",
            good[:-1],
            good + "x",
            good.replace("False", "0"),
            good.replace("'shape'", "'size'"),
            "{'descr': '<f8', 'shape': (2, 2)}",
            "{'descr",
            header_for((2, 2), "\x1b[m"),
            header_for((-2, -2)),
            header_for((2.0, 2)),
            header_for((2**64, 1)),
            header_for((1,) * 65),
        ):
            self.refuse_file(npy_bytes(header, bytes(32)), "header is damaged")
        self.refuse_file(GOOD.replace(b"\n", b"\r\n"), "header is damaged")

    def test_a_scalar_type_that_is_not_built(self):
        left_out = [name for name, dtype in SCALARS.items() if dtype not in scalars()]
        if not left_out:
            self.skipTest("all scalar types are built")
        for name in left_out:
            self.refuse("cholesky", [np.eye(2, dtype=SCALARS[name])], "a.npy", f"add {name} to")


class BadShapes(BadInputTest):
    def test_messages_give_the_files_and_their_shapes(self):
        for op, shapes, cause in (
            ("gemm", [(5, 2, 3), (5, 4, 2)], "k is both 3 and 4"),
            ("gemm", [(5, 2, 2), (4, 2, 2)], "5 and 4 do not broadcast"),
            ("gemm", [(0, 2, 2), (4, 2, 2)], "0 and 4 do not broadcast"),
            ("gemm", [(2, 2), (2,)], "B has too few dimensions"),
            ("gemv", [(2, 3), (2,)], "n is both 3 and 2"),
            ("lstsq", [(4, 3), (3,)], "m is both 4 and 3"),
            ("det", [(2, 3)], "not square"),
            ("cholesky", [()], "A has too few dimensions"),
            ("cholesky", [(4, 2, 3)], "not square"),
            ("cholesky", [(1,) * 7], "more than 4 batch dimensions"),
            ("spd_solve", [(3, 3), (5, 3)], "one dimension fewer"),
            ("spd_solve", [(5, 3, 3), (3,)], "one dimension fewer"),
            ("cholesky_solve", [(5, 3, 3), (5, 4)], "n is both 3 and 4"),
        ):
            named = [f"{name}.npy has shape {shape}" for name, shape in zip("ab", shapes)]
            self.refuse(op, [np.ones(shape) for shape in shapes], cause, *named)


@needs(np.float64)
class TooLarge(BadInputTest):
    def sparse_file(self, shape):
        """Holds all that its header claims, but takes no room on disk."""
        preamble = npy_bytes(header_for(shape))
        (self.folder / "vast.npy").write_bytes(preamble)
        os.truncate(self.folder / "vast.npy", len(preamble) + 8 * math.prod(shape))
        return "vast.npy"

    def test_an_input(self):
        self.refuse("cholesky", [self.sparse_file((2**33, 8, 8))], "vast.npy", "host memory")

    def test_a_broadcast_result(self):
        inputs = (np.ones((2**21, 1, 1, 1), bool), np.ones((2**21, 1, 1), bool))
        self.refuse("gemm", inputs, "a.npy", "b.npy", "host memory", "32.0 TiB")

    def test_a_result_whose_size_would_overflow(self):
        self.refuse("gemm", (np.ones((2**32, 0)), np.ones((0, 2**32))), "a.npy", "any memory")

    def test_a_limit_on_address_space(self):
        limits = {resource.RLIMIT_AS: 4 << 30}
        if shoal("--version", limits=limits).returncode != 0:
            self.skipTest("the program cannot start under this limit, as with AddressSanitizer")
        inputs = [self.sparse_file((2**22, 8, 8))]
        self.refuse("cholesky", inputs, "vast.npy", "is available", limits=limits)

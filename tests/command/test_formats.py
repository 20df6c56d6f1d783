"""Whatever NumPy writes is read with the right values and type."""

import io

import numpy as np
from harness import SCALARS, CommandTest, header_for, needs, npy_bytes, scalars


def written_by_numpy(array, version=None):
    file = io.BytesIO()
    np.lib.format.write_array(file, array, version)
    return file.getvalue()


class Formats(CommandTest):
    def assert_read_as(self, content, expected):
        """A product with the identity, in the narrowest type, shows what was read."""
        process = self.run_op("gemm", content, np.eye(expected.shape[-1], dtype=np.float16))
        self.assertEqual(self.result("c").dtype, expected.dtype)
        np.testing.assert_array_equal(self.result("c"), expected)
        return process

    @needs(np.float64)
    def test_versions_and_orders(self):
        a = self.random((2, 3, 4, 5))
        for version, order in (((1, 0), "F"), ((2, 0), "C"), ((3, 0), "F")):
            with self.subTest(version=version, order=order):
                self.assert_read_as(written_by_numpy(a.copy(order), version), a)

    def test_the_other_byte_order(self):
        for dtype in scalars():
            with self.subTest(dtype=dtype):
                a = self.random((3000, 3, 2), dtype)  # More than is converted in one piece.
                self.assert_read_as(a.astype(a.dtype.newbyteorder()), a)

    @needs(np.float64)
    def test_integers_and_booleans_become_double(self):
        for code in ("i1", "u1", "<i2", ">u2", ">i4", "<u4", "<i8", ">u8"):
            with self.subTest(dtype=code):
                limits = np.iinfo(code)
                a = np.array([[limits.min, 1], [2, limits.max]], dtype=code)
                self.assert_read_as(a, a.astype(np.float64))
        self.assert_read_as(np.tri(3, dtype=bool), np.tri(3))

    @needs(np.float32)
    def test_every_float16(self):
        a = np.arange(2**16, dtype=np.uint16).view(np.float16).reshape(-1, 1, 1)
        self.assert_read_as(a.astype(">f2"), a.astype(np.float32))

    @needs(*SCALARS.values())
    def test_promotion(self):
        for first, second, promoted in (
            ("f4", "f8", "f8"),
            ("f4", "c8", "c8"),
            ("c8", "f8", "c16"),
            ("i1", "f4", "f8"),
            ("c8", "i2", "c16"),
        ):
            with self.subTest(first=first, second=second):
                a, b = self.random((4, 2, 3), first), self.random((4, 3, 2), second)
                self.run_op("gemm", a, b)
                self.assert_result("c", a.astype(promoted) @ b.astype(promoted))

    @needs(np.float64)
    def test_headers_from_other_writers(self):
        a = self.random((2, 3))
        for header in (
            '{"shape":(2,3),"fortran_order":False,"descr":"<f8"}',
            header_for("(2L, 3L)"),
        ):
            with self.subTest(header=header):
                self.assert_read_as(npy_bytes(header, a.astype("<f8").tobytes()), a)

    @needs(np.float64)
    def test_a_second_array_is_ignored_with_a_warning(self):
        a = self.random((2, 2))
        process = self.assert_read_as(written_by_numpy(a) + written_by_numpy(2 * a), a)
        self.assertIn("a.npy: ignoring 160 bytes", process.stderr)

    @needs(np.float64)
    def test_results_are_laid_out_as_numpy_would(self):
        a = self.random((3, 2, 2))
        self.assert_read_as(a, a)
        self.assertEqual((self.out / "c.npy").read_bytes(), written_by_numpy(a))

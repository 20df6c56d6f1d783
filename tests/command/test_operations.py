"""The operations agree with NumPy, and report what they did."""

import itertools

import numpy as np
from harness import CommandTest, adjoint, backends, hide_other_triangle, needs, rows, scalars


def solve_vectors(a, b):
    return np.linalg.solve(a, b[..., None])[..., 0]


class EveryBackend(CommandTest):
    def check(self, op, inputs, expected, flags=(), on=None):
        """Returns each backend's report."""
        reports = {}
        names = self.save(*inputs)
        for backend in on or backends():
            with self.subTest(op=op, backend=backend, flags=flags, dtype=inputs[0].dtype):
                process = self.run_op(op, *names, options=("--backend", backend, *flags))
                self.assertEqual(process.stderr, "")
                for name, values in expected.items():
                    self.assert_result(name, values)
                self.assertGreater(self.assert_small_residual(process, inputs[0].dtype), 0)
                reports[backend] = rows(process.stdout)
        return reports

    @needs(np.complex128)
    def test_500_hermitian_systems(self):
        a = self.positive_definite((500,), 16, np.complex128)
        b = self.random((500, 16), np.complex128)
        reports = self.check("spd_solve", (a, b), {"x": solve_vectors(a, b)})
        np.testing.assert_array_equal(self.result("info"), np.zeros(500, np.int32))
        for backend, report in reports.items():
            self.assertEqual(report["Backend"].split()[0], backend)
            self.assertNotEqual(report["Kernel"], "none")
            self.assertRegex(report["Time"], r"^\d+\.\d+ m?s$")
            self.assertNotIn("sampled", report["Worst residual"])

    @needs(np.float64)
    def test_64_large_products(self):
        a, b = self.random((64, 128, 256)), self.random((64, 256, 64))
        for report in self.check("gemm", (a, b), {"c": a @ b}).values():
            self.assertRegex(report["Worst residual"], r"sampled: \d+ of 64 matrices")

    def test_each_scalar_type(self):
        for dtype in scalars():
            a = self.positive_definite((37,), 5, dtype)
            self.check("cholesky", (a,), {"l": np.linalg.cholesky(a)})

    @needs(np.complex128)
    def test_only_the_named_triangle_is_read(self):
        a = self.positive_definite((9,), 6, np.complex128)
        b = self.random((9, 6, 2), np.complex128)
        lower, x = np.linalg.cholesky(a), np.linalg.solve(a, b)
        for flags, factor in (((), lower), (("--upper",), adjoint(lower))):
            half_a = hide_other_triangle(a, upper=bool(flags))
            half_factor = hide_other_triangle(factor, upper=bool(flags))
            self.check("cholesky", (half_a,), {"l": factor}, flags)
            self.check("spd_solve", (half_a, b), {"x": x}, flags)
            self.check("cholesky_solve", (half_factor, b), {"x": x}, flags)

    @needs(np.complex128)
    def test_triangular_solves(self):
        full = self.random((7, 4, 4), np.complex128) / 4 + 2 * np.eye(4)
        for upper, unit, right in itertools.product((False, True), repeat=3):
            a = np.triu(full) if upper else np.tril(full)
            a = np.where(np.eye(4, dtype=bool), 1, a) if unit else a
            x = self.random((7, 3, 4) if right else (7, 4, 3), np.complex128)
            inputs = (hide_other_triangle(a, upper, unit), x @ a if right else a @ x)
            flags = ("--upper",) * upper + ("--unit-diagonal",) * unit + ("--right",) * right
            on = None if upper == unit == right else ["auto"]
            self.check("solve_triangular", inputs, {"x": x}, flags, on)

    @needs(np.float64)
    def test_flagged_matrices(self):
        good, indefinite = [[4, 2], [2, 5]], [[1, 2], [2, 1]]
        a = np.array([[good, good], [indefinite, np.full((2, 2), np.nan)]])
        for backend in backends():
            with self.subTest(backend=backend):
                process = self.run_op("cholesky", a, options=("--backend", backend), status=1)
                self.assertIn("2 of 4 matrices were flagged", process.stderr)
                self.assertIn("first is [1, 0], with info 2", process.stderr)
                self.assertEqual(self.result("info").tolist(), [[0, 0], [2, -1]])
                np.testing.assert_allclose(self.result("l")[0, 1], [[2, 0], [1, 2]])
                self.assertTrue(np.isnan(self.result("l")[1, :, 1, 1]).all())
                self.assert_small_residual(process)

    @needs(np.float64)
    def test_empty_dimensions(self):
        for backend in backends():
            options = ("--backend", backend)
            with self.subTest(backend=backend):
                self.run_op("gemm", np.zeros((4, 2, 0)), np.zeros((0, 3)), options=options)
                self.assert_result("c", np.zeros((4, 2, 3)))
                self.run_op("spd_solve", np.zeros((0, 3, 3)), np.zeros((1, 3)), options=options)
                self.assert_result("x", np.zeros((0, 3)))
                self.assertEqual(self.result("info").shape, (0,))
                self.run_op("cholesky", np.zeros((2, 0, 0)), options=options)
                self.assertEqual(self.result("info").tolist(), [0, 0])

    @needs(np.float64)
    def test_four_batch_dimensions_broadcast(self):
        a, b = self.random((2, 1, 3, 1, 4, 5)), self.random((6, 1, 2, 5, 3))
        self.check("gemm", (np.asfortranarray(a), b), {"c": a @ b})


@needs(np.float64)
class Shapes(CommandTest):
    def test_a_single_system_has_a_0d_info(self):
        a, b = self.positive_definite((), 3), self.random(3)
        self.run_op("spd_solve", a, b)
        self.assert_result("x", np.linalg.solve(a, b))
        info = self.result("info")
        self.assertEqual((info.shape, info.dtype, info.item()), ((), np.int32, 0))

    def test_one_dimension_fewer_means_vectors(self):
        a, b = self.positive_definite((3,), 3), self.random((3, 3))
        self.run_op("spd_solve", a, b)
        self.assert_result("x", solve_vectors(a, b))

    def test_any_other_rank_means_matrices(self):
        a, b = self.positive_definite((), 3), self.random((5, 3, 2))
        self.run_op("spd_solve", a, b)
        self.assert_result("x", np.linalg.solve(a, b))
        self.assertEqual(self.result("info").shape, (5,))

    def test_vectors_on_the_right_are_rows(self):
        a, x = np.linalg.cholesky(self.positive_definite((1,), 4)), self.random((6, 4))
        process = self.run_op("solve_triangular", a, x @ a[0], options=["--right"])
        self.assert_result("x", x)
        self.assert_small_residual(process)

    def test_a_vast_batch_of_nothing_is_quick(self):
        self.run_op("gemm", np.zeros((10**12, 0, 2)), np.zeros((2, 3)))
        self.assertEqual(self.result("c").shape, (10**12, 0, 3))


@needs(np.float64)
class Residuals(CommandTest):
    def test_its_value(self):
        a, b = np.array([[3.0]]), np.array([1.0])
        process = self.run_op("solve_triangular", a, b)
        # 3·fl(1/3) is 1 − 2⁻⁵⁴, which only a wider type than double can tell from 1.
        self.assertEqual(rows(process.stdout)["Worst residual"], f"{2.0**-54 / 2:.1e}")

    def test_it_does_not_depend_on_scale(self):
        a = self.positive_definite((20,), 4)
        scales = (1, 2.0**-900, 2.0**900)
        found = [self.assert_small_residual(self.run_op("cholesky", a * s)) for s in scales]
        self.assertGreater(min(found), max(found) / 4)

    def test_one_large_product_is_sampled_by_column(self):
        process = self.run_op("gemm", self.random((250, 250)), self.random((250, 250)))
        self.assertIn("sampled: some columns", process.stdout)
        self.assertGreater(self.assert_small_residual(process), 0)

    def test_infinity_is_not_hidden(self):
        process = self.run_op("solve_triangular", np.array([[[2.0]], [[0.0]]]), np.ones((2, 1)))
        self.assertIn("not finite", rows(process.stdout)["Worst residual"])

    def test_there_is_none_if_all_are_flagged(self):
        process = self.run_op("cholesky", -np.eye(2), status=1)
        self.assertIn("none", rows(process.stdout)["Worst residual"])
        self.assertIn("not positive definite", process.stderr)

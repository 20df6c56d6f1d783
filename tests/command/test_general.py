"""The operations on general matrices agree with NumPy: LU, QR, eigenvalues, SVD and their uses."""

import itertools

import numpy as np
from harness import CommandTest, adjoint, backends, hide_other_triangle, needs, rows, scalars

SQUARE_OPS = ("solve", "inv", "det", "slogdet", "eigh")
RECTANGULAR_OPS = ("lu", "qr", "lstsq", "pinv", "svd")
SOLVES = ("solve", "lstsq")


def identities(batch, n, dtype):
    return np.broadcast_to(np.eye(n, dtype=dtype), (*batch, n, n))


class GeneralTest(CommandTest):
    def with_singular_values(self, values, m, n, dtype=np.float64, batch=()):
        u, _ = np.linalg.qr(self.random((*batch, m, len(values)), dtype))
        v, _ = np.linalg.qr(self.random((*batch, n, len(values)), dtype))
        return ((u * np.array(values)) @ adjoint(v)).astype(dtype)

    def well_conditioned(self, batch, m, n, dtype=np.float64):
        return self.with_singular_values(np.linspace(1, 3, min(m, n)), m, n, dtype, batch)

    def inputs_for(self, op, a):
        return (a, self.random(a.shape[:-1], a.dtype)) if op in SOLVES else (a,)

    def succeed(self, op, *inputs, options=()):
        """Nothing is flagged, and the residual, which is returned, is small."""
        process = self.run_op(op, *inputs, options=options)
        self.assertEqual(process.stderr, "")
        return self.assert_small_residual(process, inputs[0].dtype)

    def assert_integers(self, name, expected):
        actual, expected = self.result(name), np.array(expected)
        self.assertEqual((actual.dtype, actual.shape), (np.int32, expected.shape))
        np.testing.assert_array_equal(actual, expected)


class AgainstNumPy(GeneralTest):
    def for_each_matrix(self, check, shapes=((5, 5), (7, 3), (3, 7))):
        """Calls check(a, options) for each type and shape, with batches and backends in turn."""
        cases = itertools.product(scalars(), shapes)
        batches = itertools.cycle([(2, 3), (), (19,), (1, 2, 1, 2), ()])
        for (dtype, shape), batch, backend in zip(cases, batches, itertools.cycle(backends())):
            with self.subTest(dtype=dtype, shape=(*batch, *shape), backend=backend):
                check(self.well_conditioned(batch, *shape, dtype), ("--backend", backend))

    def for_each_square_matrix(self, check):
        self.for_each_matrix(check, shapes=((2, 2), (5, 5), (12, 12)))

    def assert_orthonormal(self, q):
        self.assert_close(adjoint(q) @ q, identities(q.shape[:-2], q.shape[-1], q.dtype))

    def test_gemv(self):
        def check(a, options):
            x = self.random((*a.shape[:-2], a.shape[-1]), a.dtype)
            self.assertGreater(self.succeed("gemv", a, x, options=options), 0)
            self.assert_result("y", (a @ x[..., None])[..., 0])
            self.assertFalse((self.out / "info.npy").exists())

        self.for_each_matrix(check)

    def test_lu(self):
        def check(a, options):
            self.assertGreater(self.succeed("lu", a, options=options), 0)
            factors, pivots = self.result("lu"), self.result("pivots")
            *batch, m, n = a.shape
            r = min(m, n)
            self.assertEqual((pivots.dtype, pivots.shape), (np.int32, (*batch, r)))
            for place in np.ndindex(*batch):
                for k, row in enumerate(pivots[place]):
                    a[place][[k, row]] = a[place][[row, k]]
            lower = np.tril(factors[..., :r], -1) + np.eye(m, r, dtype=a.dtype)
            self.assert_close(lower @ np.triu(factors[..., :r, :]), a)

        self.for_each_matrix(check)

    def test_solve(self):
        def check(a, options):
            b = self.random((*a.shape[:-1], 3), a.dtype)
            self.assertGreater(self.succeed("solve", a, b, options=options), 0)
            self.assert_result("x", np.linalg.solve(a, b))
            self.assert_integers("info", np.zeros(a.shape[:-2]))

        self.for_each_square_matrix(check)

    def test_inv(self):
        def check(a, options):
            self.assertGreater(self.succeed("inv", a, options=options), 0)
            self.assert_result("x", np.linalg.inv(a))

        self.for_each_square_matrix(check)

    def test_det(self):
        def check(a, options):
            self.assertGreater(self.succeed("det", a, options=options), 0)
            self.assert_result("det", np.linalg.det(a))

        self.for_each_square_matrix(check)

    def test_slogdet(self):
        def check(a, options):
            self.assertGreater(self.succeed("slogdet", a, options=options), 0)
            sign, logabsdet = np.linalg.slogdet(a)
            self.assert_result("sign", sign)
            self.assert_result("logabsdet", logabsdet)

        self.for_each_square_matrix(check)

    def test_qr(self):
        def check(a, options):
            self.assertGreater(self.succeed("qr", a, options=options), 0)
            q, r = self.result("q"), self.result("r")
            # The rows of R are unique only up to their signs.
            self.assert_close(np.abs(r), np.abs(np.linalg.qr(a)[1]))
            self.assert_close(q @ r, a)
            self.assert_orthonormal(q)

        self.for_each_matrix(check)

    def test_lstsq(self):
        def check(a, options):
            b = self.random((*a.shape[:-1], 2), a.dtype)
            self.assertGreater(self.succeed("lstsq", a, b, options=options), 0)
            self.assert_result("x", np.linalg.pinv(a) @ b)
            self.assert_integers("rank", np.linalg.matrix_rank(a))

        self.for_each_matrix(check)

    def test_pinv(self):
        def check(a, options):
            self.assertGreater(self.succeed("pinv", a, options=options), 0)
            self.assert_result("x", np.linalg.pinv(a))

        self.for_each_matrix(check)

    def test_hermitian_pinv_reads_the_lower_triangle(self):
        def check(g, options):
            a = (g * (-1) ** np.arange(5)).astype(g.dtype) @ adjoint(g)
            half = hide_other_triangle(a, upper=False)
            self.succeed("pinv", half, options=(*options, "--hermitian"))
            self.assert_result("x", np.linalg.pinv(a))

        self.for_each_matrix(check, shapes=[(5, 5)])

    def test_eigh_reads_the_named_triangle(self):
        def check(g, options):
            a = g + adjoint(g)
            for flags in ((), ("--upper",)):
                half = hide_other_triangle(a, upper=bool(flags))
                self.assertGreater(self.succeed("eigh", half, options=(*options, *flags)), 0)
                w, v = self.result("w"), self.result("v")
                self.assert_close(w, np.linalg.eigvalsh(a))
                self.assert_close((v * w[..., None, :]) @ adjoint(v), a)
                self.assert_orthonormal(v)

        self.for_each_square_matrix(check)

    def test_svd(self):
        def check(a, options):
            self.assertGreater(self.succeed("svd", a, options=options), 0)
            u, s, vh = map(self.result, ("u", "s", "vh"))
            self.assert_close(s, np.linalg.svd(a, compute_uv=False))
            self.assert_close((u * s[..., None, :]) @ vh, a)
            self.assert_orthonormal(u)
            self.assert_orthonormal(adjoint(vh))

        self.for_each_matrix(check)


@needs(np.float64)
class Shapes(GeneralTest):
    def test_vectors_broadcast(self):
        x = self.random((5, 4))
        a = np.asfortranarray(self.well_conditioned((2, 1), 6, 4))
        self.succeed("gemv", a, x)
        self.assert_result("y", (a @ x[..., None])[..., 0])

        b = self.random((1, 5, 6))
        self.succeed("lstsq", a, b)
        self.assert_result("x", (np.linalg.pinv(a) @ b[..., None])[..., 0])
        self.assert_integers("rank", np.full((2, 5), 4))

        square = self.well_conditioned((1,), 4, 4)
        self.succeed("solve", square, x)
        self.assert_result("x", np.linalg.solve(square[0], x.T).T)
        self.assert_integers("info", np.zeros(5))

    def test_empty_dimensions(self):
        for op, shapes, expected in (
            ("gemv", [(2, 3, 0), (0,)], {"y": np.zeros((2, 3))}),
            ("lu", [(2, 3, 0)], {"lu": np.zeros((2, 3, 0))}),
            ("solve", [(0, 0), (0, 2)], {"x": np.zeros((0, 2))}),
            ("inv", [(2, 0, 0)], {"x": np.zeros((2, 0, 0))}),
            ("det", [(2, 0, 0)], {"det": np.ones(2)}),
            ("slogdet", [(0, 0)], {"sign": np.ones(()), "logabsdet": np.zeros(())}),
            ("qr", [(3, 0)], {"q": np.zeros((3, 0)), "r": np.zeros((0, 0))}),
            ("qr", [(0, 3)], {"q": np.zeros((0, 0)), "r": np.zeros((0, 3))}),
            ("lstsq", [(0, 3), (0,)], {"x": np.zeros(3)}),
            ("lstsq", [(3, 0), (3, 2)], {"x": np.zeros((0, 2))}),
            ("pinv", [(2, 0, 3)], {"x": np.zeros((2, 3, 0))}),
            ("eigh", [(2, 0, 0)], {"w": np.zeros((2, 0)), "v": np.zeros((2, 0, 0))}),
            ("svd", [(0, 3)], {"u": np.zeros((0, 0)), "s": np.zeros(0), "vh": np.zeros((0, 3))}),
        ):
            with self.subTest(op=op, shapes=shapes):
                self.succeed(op, *map(np.ones, shapes))
                for name, values in expected.items():
                    self.assert_result(name, values)

    def test_an_empty_batch(self):
        for op in SQUARE_OPS + RECTANGULAR_OPS:
            with self.subTest(op=op):
                self.run_op(op, *self.inputs_for(op, np.ones((0, 3, 3))))
                self.assert_integers("info", [])


@needs(np.float64)
class Flagged(GeneralTest):
    def results(self, process):
        """Every result but info."""
        wrote = (line for line in process.stdout.splitlines() if line.startswith("Wrote"))
        names = (line.rpartition("/")[2].partition(".npy")[0] for line in wrote)
        return {name: self.result(name) for name in names if name != "info"}

    def test_a_member_that_is_not_finite(self):
        for op in SQUARE_OPS + RECTANGULAR_OPS:
            with self.subTest(op=op):
                inputs = self.inputs_for(op, self.random((3, 4, 4)))
                clean = self.results(self.run_op(op, *inputs))
                inputs[0][1, 2, 0] = np.inf
                process = self.run_op(op, *inputs, status=1)
                self.assertIn("[1], with info -1: an entry is NaN or infinite", process.stderr)
                self.assert_integers("info", [0, -1, 0])
                self.assert_small_residual(process)
                for name, values in self.results(process).items():
                    np.testing.assert_array_equal(values[::2], clean[name][::2])
                    flagged = {"pivots": np.arange(4), "rank": 0}.get(name, np.nan)
                    entries = np.diag(values[1]) if name == "r" else values[1]
                    np.testing.assert_array_equal(entries, flagged)

    def test_a_singular_member(self):
        a = np.array([[[2.0, 1], [1, 3]], [[1, 2], [2, 4]]])
        for op in ("solve", "inv", "lu"):
            with self.subTest(op=op):
                process = self.run_op(op, *self.inputs_for(op, a), status=1)
                self.assertIn("[1], with info 2: it is singular", process.stderr)
                self.assert_integers("info", [0, 2])
        np.testing.assert_array_equal(self.result("lu")[1], [[2, 4], [0.5, 0]])

    def test_low_rank_is_no_failure_elsewhere(self):
        a = np.array([np.ones((4, 4)), np.zeros((4, 4))])
        for op in ("det", "slogdet", "qr", "lstsq", "pinv", "eigh", "svd"):
            with self.subTest(op=op):
                self.succeed(op, *self.inputs_for(op, a))
        self.assert_integers("rank", [1, 0])
        self.assertEqual(self.result("det").tolist(), [0, 0])
        self.assertEqual(self.result("sign").tolist(), [0, 0])
        self.assertEqual(self.result("logabsdet").tolist(), [-np.inf, -np.inf])


@needs(np.float64)
class Tolerances(GeneralTest):
    def test_they_set_the_rank(self):
        a, b = self.with_singular_values([8, 4, 2, 1], 6, 5), self.random(6)
        for options, rank, rcond in (
            ((), 4, 0.01),
            (("--rtol", "0.2"), 3, 0.2),
            (("--atol=3",), 2, 0.4),
            (("--rtol", "6e-1", "--atol", "1.5"), 1, 0.6),
            (("--atol", "9"), 0, 2),
        ):
            with self.subTest(options=options):
                inverse = np.linalg.pinv(a, rcond)
                self.succeed("pinv", a, options=options)
                self.assert_result("x", inverse)
                self.succeed("lstsq", a, b, options=options)
                self.assert_result("x", inverse @ b)
                self.assert_integers("rank", rank)

    def test_zero_keeps_what_the_default_drops(self):
        a = np.diag([1, 1e-20])
        for options, rank in (((), 1), (("--rtol", "0"), 2)):
            self.succeed("lstsq", a, np.ones(2), options=options)
            self.assert_integers("rank", rank)

    def test_bad_values(self):
        command = ("run", "pinv", *self.save(np.eye(2)), "--out", "out")
        bad_values = ("-1", "-0.5", "nan", "inf", "1e999", "small", "0.1x", "")
        for flag, value in itertools.product(("--rtol", "--atol"), bad_values):
            with self.subTest(flag=flag, value=value):
                self.assert_refused((*command, flag, value), flag, f"not '{value}'")

    def test_a_hermitian_matrix_must_be_square(self):
        arguments = ("run", "pinv", *self.save(np.ones((2, 3))), "--out", "out", "--hermitian")
        self.assert_refused(arguments, "not square", "a.npy has shape (2, 3)")


@needs(np.float64)
class Residuals(GeneralTest):
    def test_they_do_not_depend_on_scale(self):
        a = self.random((20, 4, 4))
        for op in ("lu", "solve", "inv", "qr", "lstsq", "pinv", "eigh", "svd"):
            with self.subTest(op=op):
                inputs = (self.inputs_for(op, a * scale) for scale in (1, 2.0**-900, 2.0**900))
                found = [self.succeed(op, *scaled) for scaled in inputs]
                self.assertGreater(min(found), max(found) / 8)

    def test_growth_in_elimination_shows(self):
        # Wilkinson's matrix doubles its last column at every step.
        a = np.eye(60) - np.tri(60, k=-1)
        a[:, -1] = 1
        process = self.run_op("solve", a, self.random(60))
        self.assertGreater(float(rows(process.stdout)["Worst residual"]), 1e-6)

    def test_the_value_for_a_determinant(self):
        # The square is rounded by 2⁻⁵⁴, and the sensitivity of a multiple of I is 1 + 2√2.
        found = self.succeed("det", np.eye(2) * (1 + 2.0**-27))
        self.assertAlmostEqual(found / 2.0**-54, 1 / (1 + 8**0.5), delta=0.02)

    def test_determinants_of_nearly_singular_matrices(self):
        for op, rank in itertools.product(("det", "slogdet"), (1, 4, 7)):
            with self.subTest(op=op, rank=rank):
                a = self.with_singular_values(np.ones(rank), 8, 8, batch=(20,))
                self.assertGreater(self.succeed(op, a), 0)

    def test_determinants_out_of_range(self):
        for dtype in scalars():
            # In double, the determinants are out of long double's range too.
            a, vast = self.well_conditioned((6,), 24, 24, dtype), np.finfo(dtype).max ** 0.8
            for scale, modulus in ((vast, np.inf), (1 / vast, 0)):
                with self.subTest(dtype=dtype, scale=scale):
                    scaled = (a * scale).astype(dtype)
                    self.succeed("det", scaled)
                    np.testing.assert_array_equal(np.abs(self.result("det")), modulus)
                    self.assertGreater(self.succeed("slogdet", scaled), 0)
                    logarithm = np.linalg.slogdet(a)[1] + 24 * np.log(scale)
                    self.assert_result("logabsdet", logarithm.astype(a.real.dtype))

    def test_a_large_determinant_is_not_checked(self):
        process = self.run_op("det", np.eye(513))
        self.assertEqual(rows(process.stdout)["Worst residual"], "none (too large to check)")
        self.assert_result("det", np.ones(()))

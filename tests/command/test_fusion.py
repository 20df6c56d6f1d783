"""softmax, the fused products and attention, against NumPy."""

import math

import numpy as np
from harness import CommandTest, backends, needs, rows, scalars

ACTIVATIONS = {
    (): lambda x: x,
    ("--relu",): lambda x: np.maximum(x, 0),
    ("--gelu",): lambda x: x * (1 + np.vectorize(math.erf)(x / math.sqrt(2))) / 2,
    ("--sigmoid",): lambda x: 1 / (1 + np.exp(-x)),
}


def softmax(x):
    weights = np.exp(x - x.max(-1, keepdims=True))
    return weights / weights.sum(-1, keepdims=True)


def transposed(a):
    return a.swapaxes(-1, -2)


class Fusion(CommandTest):
    def check(self, op, shapes, expected_of, flags=()):
        """`expected_of` takes the inputs in float64, and returns the results by name."""
        for backend in backends():
            for dtype in {np.float32, np.float64} & set(scalars()):
                with self.subTest(op=op, flags=flags, backend=backend, dtype=dtype):
                    inputs = [self.random(shape, dtype) for shape in shapes]
                    process = self.run_op(op, *inputs, options=("--backend", backend, *flags))
                    expected = expected_of(*(array.astype(np.float64) for array in inputs))
                    for name, values in expected.items():
                        self.assert_result(name, values.astype(dtype))
                    self.assert_small_residual(process, dtype)

    def test_softmax(self):
        self.check("softmax", [(3, 5, 70)], lambda x: {"y": softmax(x)})
        self.check("softmax", [(3, 70)], lambda x: {"y": np.log(softmax(x))}, ["--log"])

    def test_softmax_of_large_entries(self):
        for backend in backends():
            for dtype in {np.float32, np.float64} & set(scalars()):
                with self.subTest(backend=backend, dtype=dtype):
                    x = 1000 + self.random((3, 5, 70), dtype)
                    process = self.run_op("softmax", x, options=("--backend", backend))
                    self.assert_result("y", softmax(x))
                    self.assert_small_residual(process, dtype)

    def test_softmax_backward(self):
        def linear(y, dy):
            return {"dx": y * (dy - (y * dy).sum(-1, keepdims=True))}

        def logarithmic(y, dy):
            return {"dx": dy - np.exp(y) * dy.sum(-1, keepdims=True)}

        self.check("softmax_backward", [(4, 5), (4, 5)], linear)
        self.check("softmax_backward", [(4, 5), (4, 5)], logarithmic, ["--log"])

    def test_epilogues(self):
        for flags, activate in ACTIVATIONS.items():
            self.check("gemm_bias", [(3, 5, 7), (7, 6), (3, 6)],
                       lambda a, b, bias: {"c": activate(a @ b + bias[:, None])}, flags)
            self.check("gemv_bias", [(5, 7), (9, 7), (5,)],
                       lambda a, x, bias: {"y": activate(x @ a.T + bias)}, flags)

    def test_gemv_softmax(self):
        self.check("gemv_softmax", [(32, 6), (9, 6)], lambda a, x: {"y": softmax(x @ a.T)})

    def test_attention_with_shared_keys(self):
        shapes = [(2, 3, 20, 8), (2, 1, 70, 8), (2, 1, 70, 5), (2, 3, 20, 5)]
        for flags in [(), ("--causal",)]:
            sees = np.tri(20, 70, 50 if flags else 70, dtype=bool)

            def weights(q, k):
                return softmax(np.where(sees, q @ transposed(k) / math.sqrt(8), -np.inf))

            def gradients(q, k, v, do):
                p = weights(q, k)
                dp = do @ transposed(v)
                ds = p * (dp - (p * dp).sum(-1, keepdims=True)) / math.sqrt(8)
                return {"dq": ds @ k, "dk": (transposed(ds) @ q).sum(1, keepdims=True),
                        "dv": (transposed(p) @ do).sum(1, keepdims=True)}

            self.check("attention", shapes[:3], lambda q, k, v: {"o": weights(q, k) @ v}, flags)
            self.check("attention_backward", shapes, gradients, flags)

    def test_only_the_gradients_are_written(self):
        self.run_op("attention_backward", *[self.random((4, 3))] * 4)
        self.assertEqual({path.name for path in self.out.iterdir()}, {"dq.npy", "dk.npy", "dv.npy"})

    def test_a_long_head_is_checked_by_some_rows(self):
        process = self.run_op("attention", *[self.random((600, 16))] * 3)
        self.assertIn("some rows", rows(process.stdout)["Worst residual"])

    def test_vast_heads_of_nothing_are_quick(self):
        vast = 10**12
        for queries, keys in [((vast, 1, 0), (1, 0)), ((1, 0), (vast, 0))]:
            self.run_op("attention", np.zeros(queries), np.zeros(keys), np.zeros(keys))
            self.assertEqual(self.result("o").shape, queries)
        q, k = np.zeros((1, 0)), np.zeros((vast, 0))
        self.run_op("attention_backward", q, k, k, q)
        self.assertEqual(self.result("dk").shape, k.shape)

    def test_misuse_is_refused(self):
        q, k, bias = self.save(np.ones((4, 3)), np.ones((5, 2)), np.ones(4))
        self.assert_refused(("run", "attention", q, k, k, "--out", "out"), "d is both 3 and 2")
        self.assert_refused(("run", "gemv_bias", q, q, bias, "--relu", "--gelu", "--out", "out"),
                            "at most one of")

    @needs(np.complex64)
    def test_complex_input_is_refused(self):
        names = self.save(np.ones(3, np.complex64))
        self.assert_refused(("run", "softmax", *names, "--out", "out"), "a.npy", "real numbers")

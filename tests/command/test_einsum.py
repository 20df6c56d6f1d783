"""einsum, against NumPy."""

import numpy as np
from harness import CommandTest, backends, rows, scalars, shoal

LABELS = "abijkAZ"
CHANCE_OF_EXTENT = (0.02, 0.13, 0.25, 0.25, 0.2, 0.15)


class Einsum(CommandTest):
    def random_case(self):
        """Subscripts and shapes, with repeated labels, broadcasting and ellipses by chance."""
        rng = self.rng
        extents = dict(zip(LABELS, rng.choice(6, len(LABELS), p=CHANCE_OF_EXTENT)))
        unnamed = list(rng.integers(1, 4, rng.integers(0, 3))) if rng.random() < 0.4 else None
        terms, shapes = [], []
        for _ in range(rng.integers(1, 5)):
            labels = list(rng.choice(list(LABELS), rng.integers(0, 5)))
            broadcast = {label for label in labels if rng.random() < 0.1}
            shape = [1 if label in broadcast else extents[label] for label in labels]
            if unnamed is not None and rng.random() < 0.7:
                place = rng.integers(0, len(labels) + 1)
                labels.insert(place, "...")
                shape[place:place] = unnamed[rng.integers(0, len(unnamed) + 1):]
            terms.append("".join(labels))
            shapes.append(shape)

        spec = ",".join(terms)
        once = [label for label in LABELS if spec.count(label) == 1]
        if rng.random() < 0.3 and len(once) <= 4:
            return spec, shapes
        used = [label for label in LABELS if label in spec]
        output = list(rng.permutation(used)[: rng.integers(0, 5)])
        if "..." in spec:
            output.insert(rng.integers(0, len(output) + 1), "...")
        return f"{spec}->{''.join(output)}", shapes

    def integers(self, shape, dtype):
        """Small ones, so that every order of summing gives the same result."""
        values = self.rng.integers(-2, 3, shape).astype(dtype)
        if np.issubdtype(dtype, np.complexfloating):
            values = (values + 1j * self.rng.integers(-2, 3, shape)).astype(dtype)
        return np.array(values, order=self.rng.choice(["C", "F"]))

    def check(self, spec, *inputs, backend="auto"):
        # The space keeps "->" from being taken for an option.
        options = ("--spec", f" {spec}", "--backend", backend)
        process = self.run_op("einsum", *inputs, options=options)
        expected = np.asarray(np.einsum(spec, *inputs))
        actual = self.result("out")
        self.assertEqual((actual.dtype, actual.shape), (expected.dtype, expected.shape))
        np.testing.assert_array_equal(actual, expected)
        return process

    def test_random_strings(self):
        # A process takes half a second to start on a GPU.
        for case in range(40 if "cuda" in backends() else 400):
            spec, shapes = self.random_case()
            dtype = self.rng.choice(scalars())
            backend = backends()[case % len(backends())]
            with self.subTest(spec=spec, shapes=shapes, dtype=dtype, backend=backend):
                inputs = [self.integers(shape, dtype) for shape in shapes]
                self.check(spec, *inputs, backend=backend)

    def test_a_chain_too_long_to_search(self):
        spec = ",".join(a + b for a, b in zip("abcdefghijklm", "bcdefghijklmn"))
        self.check(spec, *(self.integers((2, 2), np.float64) for _ in range(13)))

    def test_the_report(self):
        a, b = self.random((50, 4, 6)), self.random((50, 6, 3))
        process = self.run_op("einsum", a, b, options=("--spec", "bij,bjk->kbi"))
        self.assert_result("out", np.einsum("bij,bjk->kbi", a, b))
        self.assertEqual(rows(process.stdout)["Operation"], "einsum 'bij,bjk->kbi' in float64")
        self.assertGreater(self.assert_small_residual(process), 0)

    def test_a_bad_string_is_pointed_at(self):
        names = self.save(np.ones((2, 3)), np.ones((4, 5)))
        before = self.snapshot()
        process = shoal("run", "einsum", *names, "--spec", "ij,jk", "--out", "out", cwd=self.folder)
        self.assertEqual(process.returncode, 2)
        self.assertIn("\n  ij,jk\n     ^\n", process.stderr)
        self.assertIn("b.npy has shape (4, 5)", process.stderr)
        self.assertEqual(self.snapshot(), before)

    def test_shapes_beyond_the_limits(self):
        names = self.save(np.ones((1,) * 7), np.ones(2**18))
        arguments = ("run", "einsum", "--out", "out", "--spec")
        self.assert_refused((*arguments, "...", names[0]), "a.npy", "at most 6 dimensions")
        self.assert_refused((*arguments, "i,j,k", *[names[1]] * 3), "too large for any memory")

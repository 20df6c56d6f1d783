"""Runs the program that the environment variable SHOAL_COMMAND names, in a scratch folder."""

import functools
import os
import resource
import subprocess
import tempfile
import unittest
from pathlib import Path
from string import ascii_lowercase

import numpy as np

if "SHOAL_COMMAND" not in os.environ:
    raise RuntimeError("Set SHOAL_COMMAND to the path of the shoal program.")
COMMAND = os.path.abspath(os.environ["SHOAL_COMMAND"])

SCALARS = {"f32": np.float32, "f64": np.float64, "c64": np.complex64, "c128": np.complex128}


def shoal(*arguments, cwd=None, env=None, limits=None, timeout=120):
    """`limits` maps resources such as RLIMIT_AS to their values."""

    def apply_limits():
        for which, value in limits.items():
            resource.setrlimit(which, (value, value))

    return subprocess.run(
        [COMMAND, *map(str, arguments)],
        cwd=cwd,
        env=env,
        preexec_fn=apply_limits if limits else None,
        capture_output=True,
        text=True,
        timeout=timeout,
        check=False,
    )


def rows(report):
    """The lines of a report, by label."""
    return dict(map(str.strip, line.split("  ", 1)) for line in report.splitlines())


@functools.cache
def info():
    process = shoal("info")
    if process.returncode != 0:
        raise RuntimeError(f"shoal info failed: {process.stderr}")
    return rows(process.stdout)


def backends():
    return info()["Backends"].split(", ")


def scalars():
    return [SCALARS[name] for name in info()["Scalar types"].split(", ")]


def needs(*dtypes):
    return unittest.skipUnless(set(dtypes) <= set(scalars()), "a scalar type is not built")


def adjoint(a):
    return a.conj().swapaxes(-1, -2)


def hide_other_triangle(a, upper, diagonal_too=False):
    """Puts NaN wherever the operation must not read."""
    below = np.tri(a.shape[-1], k=0 if diagonal_too else -1, dtype=bool)
    return np.where(below if upper else below.T, np.nan, a).astype(a.dtype)


def npy_bytes(header, data=b""):
    """A version 1.0 file with any header text."""
    text = header.encode() + b"\n"
    return b"\x93NUMPY\x01\x00" + len(text).to_bytes(2, "little") + text + data


def header_for(shape, descr="<f8"):
    return f"{{'descr': '{descr}', 'fortran_order': False, 'shape': {shape}, }}"


class CommandTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="shoal test ")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.out = self.folder / "out"
        self.rng = np.random.default_rng(1)

    def random(self, shape, dtype=np.float64):
        values = self.rng.standard_normal(shape)
        if np.issubdtype(dtype, np.complexfloating):
            values = values + 1j * self.rng.standard_normal(shape)
        return values.astype(dtype)

    def positive_definite(self, batch, n, dtype=np.float64):
        g = self.random((*batch, n, n), dtype)
        return (g @ adjoint(g) + n * np.eye(n)).astype(dtype)

    def save(self, *inputs):
        """Writes arrays or bytes to a.npy, b.npy… and returns the names. A string is a name."""
        names = []
        for name, content in zip((f"{letter}.npy" for letter in ascii_lowercase), inputs):
            if isinstance(content, bytes):
                (self.folder / name).write_bytes(content)
            elif not isinstance(content, str):
                np.save(self.folder / name, content)
            names.append(content if isinstance(content, str) else name)
        return names

    def run_op(self, op, *inputs, options=(), status=0):
        arguments = ("run", op, *self.save(*inputs), "--out", self.out, *options)
        process = shoal(*arguments, cwd=self.folder)
        self.assertEqual(process.returncode, status, process.stderr)
        return process

    def result(self, name):
        return np.load(self.out / f"{name}.npy")

    def assert_result(self, name, expected):
        self.assert_close(self.result(name), expected)

    def assert_close(self, actual, expected):
        """It has the expected type and shape, and the expected values to rounding."""
        self.assertEqual((actual.dtype, actual.shape), (expected.dtype, expected.shape))
        tolerance = 200 * np.finfo(expected.dtype).eps * np.abs(expected).max(initial=0)
        np.testing.assert_allclose(actual, expected, rtol=0, atol=tolerance)

    def assert_small_residual(self, process, dtype=np.float64):
        residual = float(rows(process.stdout)["Worst residual"].split()[0])
        self.assertLess(residual, 10 * np.finfo(dtype).eps)
        return residual

    def snapshot(self):
        """Every name in the scratch folder, with what would show a change to a file."""
        found = {}
        for path in self.folder.rglob("*"):
            status = path.lstat()
            found[path] = path.is_dir() or (status.st_ino, status.st_size, status.st_mtime_ns)
        return found

    def assert_refused(self, arguments, *phrases, limits=None):
        """The command exits with 2, says all of these on one line, and changes no file."""
        before = self.snapshot()
        process = shoal(*arguments, cwd=self.folder, limits=limits)
        self.assertEqual(process.returncode, 2, process.stderr)
        self.assertEqual(process.stdout, "")
        self.assertRegex(process.stderr, r"\Ashoal: [^\n]+\n\Z")
        for phrase in phrases:
            self.assertIn(phrase, process.stderr)
        self.assertEqual(self.snapshot(), before)

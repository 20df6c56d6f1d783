"""`shoal diff`, and the reading of saved runs. Each format version has a sample, which stays as it is."""

import copy
import json
from pathlib import Path

from harness import CommandTest, shoal

SAMPLES = Path(__file__).parent / "saved_runs"


class SavedRunTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.old = json.loads((SAMPLES / "version_1.json").read_text())
        self.new = copy.deepcopy(self.old)

    def write_both(self):
        (self.folder / "old.json").write_text(json.dumps(self.old))
        (self.folder / "new.json").write_text(json.dumps(self.new))

    def diff(self, *options, status=0):
        self.write_both()
        process = shoal("diff", "old.json", "new.json", *options, cwd=self.folder)
        self.assertEqual(process.returncode, status, process.stdout + process.stderr)
        return process

    def slow_down(self, factor):
        for measured in self.new["measurements"]:
            if measured["impl"] == "shoal":
                measured["ns"] = [[round(factor * ns) for ns in times] for times in measured["ns"]]


class Diff(SavedRunTest):
    def setUp(self):
        """As on a machine whose speed does not drift between rounds."""
        super().setUp()
        for measured in self.old["measurements"] + self.new["measurements"]:
            measured["ns"] = [sum(measured["ns"], [])] * 7

    def test_a_slower_build_fails_and_a_faster_one_is_listed(self):
        self.assertIn("0 regressions, and 0 other changes", self.diff().stdout)
        self.slow_down(1.3)
        self.assertRegex(self.diff(status=1).stdout, r"REGRESSION +solve f64 8×8.* of 0\.769×")
        self.diff("--threshold", "40")
        self.old, self.new = self.new, self.old
        self.assertRegex(self.diff().stdout, r"change +solve f64 8×8.* of 1\.30×")

    def test_a_run_too_short_to_tell_does_not_pass(self):
        del self.new["measurements"][0]["ns"][2:]
        self.assertIn("too few rounds to tell", self.diff(status=2).stderr)

    def test_other_hardware_is_a_warning_that_cannot_steer_the_terminal(self):
        self.new["processors"][0]["hardware"] = "An\x1b[2Jabacus\x9b"
        self.assertRegex(self.diff().stderr, r"warning: the hardware differs.*An \[2Jabacus +now")

    def test_mistakes(self):
        for measured in self.new["measurements"]:
            measured["op"] = "inv"
        self.write_both()
        self.assert_refused(("diff", "old.json", "new.json"), "no measurement in common")
        self.assert_refused(("diff", "old.json"), "NEW")
        self.assert_refused(("diff", "old.json", "old.json", "--threshold", "-1"), "--threshold")
        self.assert_refused(("report", "--from", "old.json", "--out", "./old.json"), "named twice")
        self.assert_refused(("report", "--from", "old.json", "--quick", "--out", "a.html"), "excludes")
        self.assert_refused(("report", "--quick"), "--out")
        self.assert_refused(("report", "--op", "det", "--out", "a.html"), '"det"')


class Reading(SavedRunTest):
    def test_every_version_opens_whole(self):
        for sample in SAMPLES.glob("version_*.json"):
            with self.subTest(sample=sample.name):
                run = json.loads(sample.read_text())
                count = len(run["measurements"])
                self.assertIn(f"Among {count} measurements", shoal("diff", sample, sample).stdout)
                process = shoal("report", "--from", sample, "--out", self.folder / "a.html")
                self.assertEqual(process.returncode, 0, process.stderr)
                page = (self.folder / "a.html").read_text()
                self.assertIn(run["processors"][0]["hardware"], page)
                for measured in run["measurements"]:
                    self.assertIn(f"in {sum(map(len, measured['ns']))} calls", page)

    def test_another_editor_changes_nothing(self):
        self.write_both()
        self.new["note"] = {"unknown": "keys are ignored"}
        text = json.dumps(self.new, indent=4, sort_keys=True).replace("\n", "\r\n")
        (self.folder / "new.json").write_bytes(text.encode("utf-8-sig"))
        process = shoal("diff", "old.json", "new.json", cwd=self.folder)
        self.assertIn("0 regressions, and 0 other changes", process.stdout)

    def assert_unreadable(self, name, phrase):
        (self.folder / "a.html").write_text("an earlier page")
        self.assert_refused(("diff", "old.json", name), f"{name}: ", phrase)
        self.assert_refused(("report", "--from", "old.json", name, "--out", "a.html"), phrase)

    def test_files_that_are_no_saved_run(self):
        self.write_both()
        whole = json.dumps(self.old).encode()
        for content, phrase in (
            (b"", "empty or cut off"),
            (whole[: len(whole) // 2], "cut off"),
            (whole.decode().encode("utf-16"), "UTF-8"),
            (b"op,type,n\n", "not JSON"),
            (b"[1]", "not a run"),
            (b'{"lost": 0}', "not a run"),
            (b"[" * 100_000, "nested too deeply"),
            (b"[1e999]", "out of range"),
        ):
            with self.subTest(phrase=phrase):
                (self.folder / "bad.json").write_bytes(content)
                self.assert_unreadable("bad.json", phrase)
        with open(self.folder / "bad.json", "wb") as huge:
            huge.truncate(1 << 32)
        self.assert_unreadable("bad.json", "at most 256.0 MiB")
        self.assert_unreadable("absent.json", "No such file")
        self.assert_unreadable(".", "not a regular file")

    def test_damaged_values_are_named(self):
        for key, value, phrase in (
            ("ns", [[1, -5]], "measurements[1].ns[0][1] must be a number"),
            ("ns", [[]], "measurements[1].ns[0] has no times"),
            ("batch", 0, "measurements[1].batch must be a whole number"),
            ("n", 2.5, "measurements[1].n must be a whole number"),
            ("op", 7, "measurements[1].op must be text"),
            ("device", "tpu", "none of the processors"),
            ("impl", "shoal", "repeats an earlier one"),
        ):
            with self.subTest(key=key):
                self.new = copy.deepcopy(self.old)
                self.new["measurements"][1][key] = value
                self.write_both()
                self.assert_unreadable("new.json", phrase)
        self.new = {"format": "shoal-run", "version": 2}
        self.write_both()
        self.assert_unreadable("new.json", "format version 2, and this Shoal reads up to 1")
        self.new["version"] = 1
        self.write_both()
        self.assert_unreadable("new.json", "command is missing")

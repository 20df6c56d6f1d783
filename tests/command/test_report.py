"""`shoal report`, and its page in a headless browser."""

import copy
import json
import os
import shutil
import tempfile
import unittest
from pathlib import Path

from harness import shoal

try:
    from selenium import webdriver
    from selenium.webdriver.chrome.service import Service
    from selenium.webdriver.common.by import By
    from selenium.webdriver.common.keys import Keys
    from selenium.webdriver.support.select import Select

    DRIVER = shutil.which("chromedriver")
except ImportError:
    DRIVER = None

MARKUP = "</title></svg><script>window.ran = true</script><img src=x onerror='window.ran=true'>\"&amp;"

# Labels that touch another, or leave their picture.
FIND_COLLISIONS = """
const found = [];
for (const svg of document.querySelectorAll('svg')) {
  const frame = svg.getBoundingClientRect();
  const labels = [...svg.querySelectorAll('text')].map(t => [t.textContent, t.getBoundingClientRect()]);
  labels.forEach(([text, a], i) => {
    if (a.left < frame.left - 1 || a.right > frame.right + 1 || a.bottom > frame.bottom + 1) found.push(text);
    for (const [other, b] of labels.slice(0, i)) {
      if (a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom) found.push(text + ' / ' + other);
    }
  });
}
return found;
"""


def setUpModule():
    global FOLDER, RUN
    scratch = tempfile.TemporaryDirectory(prefix="shoal test ")
    unittest.addModuleCleanup(scratch.cleanup)
    FOLDER = Path(scratch.name)
    process = shoal("report", "--quick", "--out", "quick.html", "--json", "quick.json", cwd=FOLDER,
                    env={**os.environ, "OMP_WAIT_POLICY": "passive"}, timeout=900)
    assert process.returncode == 0, process.stderr
    RUN = json.loads((FOLDER / "quick.json").read_text())


def page_beside(other):
    (FOLDER / "other.json").write_text(json.dumps(other))
    process = shoal("report", "--from", "quick.json", "other.json", "--out", "both.html", cwd=FOLDER)
    assert process.returncode == 0, process.stderr
    return FOLDER / "both.html"


class Page(unittest.TestCase):
    def test_it_has_every_section_and_needs_nothing_else(self):
        page = (FOLDER / "quick.html").read_text()
        for section in ("roofline", "peers", "batching", "steps", "batches", "latency", "energy"):
            self.assertIn(f'<section id="{section}">', page)
        self.assertNotRegex(page, r'src=|url\(|@import|href="[^#]|\b(nan|inf)\b')

    def test_it_times_every_operation_and_order(self):
        ours = [m for m in RUN["measurements"] if m["impl"] == "shoal" and m["device"] == "cpu"]
        self.assertEqual(len({m["op"] for m in ours if m["study"] == "peers"}), 10)
        self.assertEqual([m["n"] for m in ours if m["study"] == "sizes"], list(range(1, 129)))
        if ours[0]["fast_path"]:
            page = (FOLDER / "quick.html").read_text()
            self.assertIn("fills whole tiles", page)
            self.assertIn("fills whole waves", page)


@unittest.skipUnless(DRIVER or "SHOAL_REQUIRE_BROWSER" in os.environ, "needs Selenium and chromedriver")
class Browser(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        assert DRIVER, "Selenium or chromedriver is missing"
        options = webdriver.ChromeOptions()
        # Its sandbox does not start as root, and the page is our own.
        for argument in ("--headless=new", "--no-sandbox", "--disable-dev-shm-usage",
                         "--disable-background-networking"):
            options.add_argument(argument)
        options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
        cls.browser = webdriver.Chrome(service=Service(DRIVER), options=options)
        cls.addClassCleanup(cls.browser.quit)

    def open(self, path):
        self.browser.get(path.as_uri())
        self.assertEqual(self.browser.get_log("browser"), [])

    def control(self, name):
        return self.browser.find_element(By.ID, f"explorer-{name}")

    def shown(self, selector):
        elements = self.browser.find_elements(By.CSS_SELECTOR, f"#explorer {selector}")
        (only,) = [element for element in elements if element.is_displayed()]
        return only.text

    def test_the_explorer_follows_its_controls(self):
        other = copy.deepcopy(RUN)
        for measured in other["measurements"]:
            each = 5000 if measured["impl"] == "loop" else 1000
            launch = 0 if measured["impl"] == "loop" else 4000
            work = 0 if measured["study"] == "launch" else each * measured["batch"]
            measured["ns"] = [[launch + work]] * 5
        self.open(page_beside(other))

        Select(self.control("processor")).select_by_visible_text("CPU of run 2")
        Select(self.control("size")).select_by_visible_text("16×16")
        Select(self.control("batch")).select_by_visible_text("16")
        self.assertIn("solve f64 16×16", self.shown("svg"))
        for phrase in ("A loop of calls 80.0 µs", "B·(launch + kernel) 80.0 µs", "One call 20.0 µs",
                       "launch + kernel(B) 20.0 µs", "speed-up of 4.00×"):
            self.assertIn(phrase, self.shown("[data-batch]"))

        self.control("batch").send_keys(Keys.ARROW_DOWN)
        self.assertIn("One call 68.0 µs", self.shown("[data-batch]"))
        Select(self.control("size")).select_by_visible_text("4×4")
        self.assertIn("solve f64 4×4", self.shown("svg"))
        self.assertIn("One call on 64 ", self.shown("[data-batch]"))

    def test_labels_do_not_collide_wide_or_narrow(self):
        for width in (1400, 360):
            with self.subTest(width=width):
                self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
                    "width": width, "height": 800, "deviceScaleFactor": 1, "mobile": False})
                self.open(page_beside(RUN))
                self.assertEqual(self.browser.execute_script(FIND_COLLISIONS), [])
                page_width = self.browser.execute_script("return document.documentElement.scrollWidth")
                self.assertLessEqual(page_width, width)

    def test_text_from_a_saved_run_stays_text(self):
        other = copy.deepcopy(RUN)
        other["command"] = other["date"] = MARKUP
        other["build"] = {MARKUP: MARKUP}
        for processor in other["processors"]:
            processor.update(name=MARKUP + processor["name"], hardware=MARKUP, energy_source=MARKUP,
                             peers={MARKUP: MARKUP}, missing_peers=[MARKUP])
        for measured in other["measurements"]:
            for key in ("device", "op", "type", "layout", "input", "variant"):
                measured[key] = MARKUP + measured[key]
            measured["watts"] = 50
            if measured["impl"] == "portable":
                measured["impl"] = MARKUP
        other["measurements"][-1]["failure"] = MARKUP
        self.open(page_beside(other))
        self.assertIsNone(self.browser.execute_script("return window.ran"))
        self.assertEqual(len(self.browser.find_elements(By.CSS_SELECTOR, "script, img")), 1)
        self.assertIn(MARKUP, self.browser.find_elements(By.CLASS_NAME, "facts")[1].text)

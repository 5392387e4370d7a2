"""Open a page in headless Chromium, set its filters, and return the rendered rows."""

import html
import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")

DRIVER_SCRIPT = """<script>
for (const [name, value] of Object.entries(%s)) {
  const field = document.getElementById("filters").elements[name];
  field.value = value;
  field.dispatchEvent(new Event("input", {bubbles: true}));
}
document.title = JSON.stringify({
  count: document.getElementById("count").textContent,
  marks: [...document.querySelectorAll("#rows mark")].map(mark => mark.textContent),
  text: document.getElementById("rows").textContent,
});
</script>"""


def inspect_page(page, **filters):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as directory:
        instrumented_page = Path(directory, "page.html")
        instrumented_page.write_text(page.read_text() + DRIVER_SCRIPT % json.dumps(filters))
        options = ["--headless", "--no-sandbox", "--disable-background-networking"]
        command = [
            CHROMIUM,
            *options,
            f"--user-data-dir={directory}",
            "--dump-dom",
            instrumented_page.as_uri(),
        ]
        process = subprocess.run(command, capture_output=True, text=True, check=True, timeout=120)
    return json.loads(html.unescape(re.search("<title>(.*?)</title>", process.stdout)[1]))

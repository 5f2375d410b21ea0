"""Headless Chromium. GRAPHREC_TEST_CHROMIUM names it where it is not on the PATH."""

import os
import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

_NAMES = os.environ.get("GRAPHREC_TEST_CHROMIUM", "chromium"), "chromium-browser", "google-chrome"
PROGRAM = next(filter(None, map(shutil.which, _NAMES)), None)
_QUIET = "--disable-gpu --disable-quic --disable-background-networking --disable-component-update --disable-sync"

needs_chromium = pytest.mark.skipif(not PROGRAM and not os.environ.get("CI"), reason="Chromium is not installed")


@contextmanager
def new_page(width=1400, height=860):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=PROGRAM, args=_QUIET.split())
        yield browser.new_page(viewport={"width": width, "height": height}, reduced_motion="reduce")
        browser.close()

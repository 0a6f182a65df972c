"""Chromium, and a real server on the loopback address for it to visit."""

import contextlib
import os
import shutil
import threading

from intrigue_agents.table.serving import Site

LAPTOP, PHONE = {"width": 1366, "height": 768}, {"width": 390, "height": 844}
_FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--remote-debugging-pipe",  # how Playwright talks to it
]


def find_chromium():
    return (
        os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    )


@contextlib.contextmanager
def chromium(profile):
    from playwright.sync_api import sync_playwright

    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        context = playwright.chromium.launch_persistent_context(
            profile,
            executable_path=find_chromium(),
            ignore_default_args=True,
            args=[
                *_FLAGS,
                f"--user-data-dir={profile}",
                *["--no-sandbox"] * as_root,
                "about:blank",
            ],
            viewport=LAPTOP,
        )
        context.set_default_timeout(120_000)  # a game may have to be compiled
        yield context
        context.close()


@contextlib.contextmanager
def serving(lobby):
    site = Site("127.0.0.1", 0)
    server = site.server(lobby)
    thread = threading.Thread(target=server.run, args=([site._socket],))
    thread.start()
    try:
        yield site.url
    finally:
        server.should_exit = True
        thread.join()
        lobby.close()

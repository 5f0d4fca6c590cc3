"""A real JupyterLab on the loopback address, and a student's hands on it."""

import json
import os
import re
import secrets
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect

from tests.support.commands import wait_until

_SETTINGS = {
    "notebook-extension/tracker": {"windowingMode": "none"},
    "docmanager-extension/plugin": {"autosave": False, "renameUntitledFileOnSave": False},
    "apputils-extension/notification": {"fetchNews": "false", "checkForUpdates": False},
}
_PATIENCE = 120_000


@contextmanager
def serving(root, home):
    """Yields the server's address and token. It keeps all of its own files in `home`."""
    for name, settings in _SETTINGS.items():
        path = home / f"config/lab/user-settings/@jupyterlab/{name}.jupyterlab-settings"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(json.dumps(settings))
    folders = {f"JUPYTER_{x.upper()}_DIR": str(home / x) for x in ("config", "data", "runtime")}
    own = {"IPYTHONDIR": str(home / "ipython"), "JUPYTER_TOKEN": secrets.token_hex()}
    options = [
        "--no-browser", "--allow-root", "--ip=127.0.0.1", "--port=0", "--expose-app-in-browser",
        "--LabApp.extension_manager=readonly", "--LabApp.news_url=",
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
        "--ServerApp.jpserver_extensions=nbgrader=False",
        "--ServerApp.jpserver_extensions=jupyter_lsp=False",
    ]  # fmt: skip
    environment = os.environ | folders | own | {"PYTHONPATH": str(root)}
    with (home / "log").open("w") as log:
        command = [sys.executable, "-m", "jupyterlab", *options]
        server = subprocess.Popen(command, cwd=root, env=environment, stdout=log, stderr=log)
    try:
        wait_until(lambda: list(home.glob("runtime/jpserver-*.html")) or server.poll() is not None)
        assert server.poll() is None, (home / "log").read_text()
        about = json.loads(next(home.glob("runtime/jpserver-*.json")).read_bytes())
        yield about["url"], about["token"]
    finally:
        server.terminate()
        server.wait()


class Lab:
    """One open notebook. Cells are found by their text, and handled with Jupyter's own keys."""

    def __init__(self, page, server, path):
        self.page, (url, token) = page, server
        page.set_default_timeout(_PATIENCE)
        page.goto(f"{url}lab/tree/{path}?token={token}&reset")
        self._wait_for_kernel()

    def cell(self, text):
        editor = self.page.locator(".cm-content", has_text=text)
        return self.page.locator(".jp-Notebook .jp-CodeCell", has=editor).last

    def press(self, text, *keys):
        self.cell(text).locator(".jp-InputPrompt").click()
        for key in keys:
            self.page.keyboard.press(key)

    def rewrite(self, text, code):
        self.press(text, "Enter", "ControlOrMeta+a", "Delete")
        self.page.keyboard.insert_text(code)

    def add_below(self, text, code):
        self.press(text, "b", "Enter")
        self.page.keyboard.insert_text(code)

    def run(self, text):
        """Returns what the cell shows."""
        prompt = self.cell(text).locator(".jp-InputPrompt")
        self.press(text)
        self.command("notebook:run-cell")
        expect(prompt).to_have_text(re.compile(r"\d"), timeout=_PATIENCE)
        return "".join(self.cell(text).locator(".jp-OutputArea-output").all_text_contents())

    def save(self):
        self.command("docmanager:save")

    def rename(self, name):
        self._with_context("context.rename(argument)", name)

    def reload(self):
        self.page.reload()
        self._wait_for_kernel()

    def close(self):
        self._with_context("context.sessionContext.shutdown()")

    def command(self, name):
        self.page.evaluate("async name => { await jupyterapp.commands.execute(name) }", name)

    def _with_context(self, call, argument=None):
        context = "const context = jupyterapp.shell.currentWidget.context"
        self.page.evaluate(f"async argument => {{ {context}; await {call} }}", argument)

    def _wait_for_kernel(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"() => {kernel}?.status == 'idle'")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

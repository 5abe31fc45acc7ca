"""Starting the system's Firefox and WebKit, and sending them WebDriver's commands.

Playwright drives only its own builds of these. WebKit takes the commands over HTTP, and Firefox
over its built-in Marionette socket, so neither needs a driver to be downloaded.
"""

import json
import os
import select
import shutil
import socket
import subprocess
import time
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection

import psutil

from tests.launch import is_listening, wait_until

SECONDS_FOR_A_COMMAND = 120  # It only keeps a failure from hanging.
MOST_STARTS = 5
# Marionette's name for each command, and the path that it has over HTTP.
PATHS = {
    "Navigate": "url",
    "Refresh": "refresh",
    "SetWindowRect": "window/rect",
    "ExecuteScript": "execute/sync",
    "PerformActions": "actions",
    "TakeScreenshot": "screenshot",
}
FIREFOX_SETTINGS = {
    "marionette.port": 0,  # Any free one, which it writes in the profile.
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "datareporting.healthreport.uploadEnabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disablePrefetch": True,
    "network.trr.mode": 5,
    "toolkit.telemetry.enabled": False,
    # Whatever still calls out is sent to a proxy that refuses it. Loopback is never proxied.
    "network.proxy.type": 1,
    "network.proxy.http": "127.0.0.1",
    "network.proxy.ssl": "127.0.0.1",
    "network.proxy.allow_bypass": False,
    "network.proxy.failover_direct": False,
}


class DriverError(Exception):
    pass


class BrowserStopped(DriverError):
    pass


def find_firefox():
    return shutil.which("firefox-esr")


def find_webkit():
    return shutil.which("Xvfb") and shutil.which("WebKitWebDriver")


@contextmanager
def running(command, home, env=None, **options):
    """Run a program with a home of its own, and afterwards end it and all that it started."""
    inherited = {name: it for name, it in os.environ.items() if not name.startswith("XDG_")}
    env = inherited | {"HOME": str(home)} | (env or {})
    with subprocess.Popen(command, env=env, stdin=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            root = psutil.Process(process.pid)
            for child in root.children(recursive=True):
                with suppress(psutil.NoSuchProcess):
                    child.kill()
            process.terminate()


@contextmanager
def closed_port():
    """A port that is held but not listened on, so every connection to it is refused."""
    with socket.socket() as holder:
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


@contextmanager
def firefox(home):
    """Give `send(command, **parameters)` for a new Firefox."""
    with closed_port() as proxy:
        settings = FIREFOX_SETTINGS | {f"network.proxy.{it}_port": proxy for it in ("http", "ssl")}
        lines = (f'user_pref("{name}", {json.dumps(it)});\n' for name, it in settings.items())
        (home / "user.js").write_text("".join(lines))
        command = [find_firefox(), "--headless", "--marionette", "--no-remote", "--profile", home]
        with running(command, home, {"MOZ_CRASHREPORTER_DISABLE": "1"}):
            note = home / "MarionetteActivePort"
            port = wait_until(lambda: note.exists() and note.read_text(), "Firefox to start")
            with (
                socket.create_connection(("127.0.0.1", int(port)), SECONDS_FOR_A_COMMAND) as line,
                line.makefile("rb") as replies,
            ):
                yield _marionette_session(line, replies)


def _marionette_session(line, replies):
    def receive():
        length = b""
        while (byte := replies.read(1)).isdigit():
            length += byte
        if not length:
            raise BrowserStopped("Firefox has stopped.")
        return json.loads(replies.read(int(length)))

    def send(command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        line.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = receive()
        if error:
            raise DriverError(f"{error['error']}: {error['message']}")
        return (result or {}).get("value")

    receive()  # its greeting
    send("NewSession")
    return send


@contextmanager
def webkit(home):
    """Give `send(command, **parameters)` for a new MiniBrowser, on a screen of its own."""
    xvfb = ["Xvfb", "-displayfd", "1", "-screen", "0", "1400x1000x24", "-noreset"]
    with running(xvfb, home, stdout=subprocess.PIPE) as screen, closed_port() as proxy:
        env = {
            "DISPLAY": f":{int(screen.stdout.readline())}",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",  # It would start a bus that outlives it.
            "GDK_BACKEND": "x11",
            "NO_AT_BRIDGE": "1",
            "WEBKIT_DISABLE_COMPOSITING_MODE": "1",  # There is no graphics card.
        }
        if os.geteuid() == 0:  # Its sandbox does not start as root in a container.
            env["WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS"] = "1"
        # MiniBrowser crashes in about one start in twenty, before it has any page.
        for _ in range(MOST_STARTS):
            with closed_port() as port:
                command = [find_webkit(), "--host=127.0.0.1", f"--port={port}"]
            with running(command, home, env) as driver:
                try:
                    send = _http_session(psutil.Process(driver.pid), port, f"127.0.0.1:{proxy}")
                except BrowserStopped:
                    continue
                yield send
                return
        raise BrowserStopped("MiniBrowser does not start.")


def _http_session(driver, port, proxy):
    def request(path, body):
        deadline = time.monotonic() + SECONDS_FOR_A_COMMAND
        with closing(HTTPConnection("127.0.0.1", port, SECONDS_FOR_A_COMMAND)) as line:
            line.request(*(("POST", path, json.dumps(body)) if body is not None else ("GET", path)))
            while not select.select([line.sock], [], [], 2)[0]:
                if not driver.children():  # The driver would wait for ever.
                    raise BrowserStopped("MiniBrowser has stopped.")
                if time.monotonic() > deadline:
                    raise TimeoutError(f"WebKit did not answer {path}.")
            response = line.getresponse()
            value = json.load(response)["value"]
        if response.status != 200:
            raise DriverError(f"{value['error']}: {value['message']}")
        return value

    def send(command, **parameters):
        body = None if command == "TakeScreenshot" else parameters
        return request(f"/session/{session}/{PATHS[command]}", body)

    wait_until(lambda: is_listening(port), "WebKit's driver to start")
    proxies = {"proxyType": "manual", "httpProxy": proxy, "sslProxy": proxy}
    wanted = {"proxy": proxies | {"noProxy": ["127.0.0.1", "localhost"]}}
    session = request("/session", {"capabilities": {"alwaysMatch": wanted}})["sessionId"]
    return send

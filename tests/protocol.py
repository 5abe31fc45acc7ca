"""A visitor with no browser, who speaks the widget protocol. For tests and the load benchmark."""

import html
import json
import re
import threading
import time
import uuid
from contextlib import suppress
from functools import partial
from urllib.parse import urljoin

import requests
import websocket
from jupyter_server.services.kernels.connection.base import (
    deserialize_msg_from_ws_v1,
    serialize_msg_to_ws_v1,
)

from tests.launch import wait_until
from tests.widgets.looking import unstacked

PROTOCOL = "v1.kernel.websocket.jupyter.org"  # as browsers speak it
NEWCOMER = "I am new here"


def names_on(response):
    """What each button on "Who are you?" would send, by its words."""
    found = re.findall(r'<button name="who" value="(\w+)"[^>]*>([^<]*)', response.text)
    return {html.unescape(label): value for value, label in found}


class Visitor:
    """One device, with its cookies. `heard` holds all that was ever sent to it."""

    def __init__(self):
        self.http = requests.Session()
        self.http.trust_env = False
        self.heard, self.downloads, self.models = [], [], {}
        self._socket = None
        self._changed = threading.Condition()

    def get(self, url, **options):
        response = self.http.get(url, timeout=200, **options)
        self.heard += [f"{it.headers} {it.text}" for it in (*response.history, response)]
        return response

    def post(self, url, form):
        """It follows no redirect, which would start a page that nobody opens."""
        response = self.http.post(url, form, timeout=200, allow_redirects=False)
        self.heard.append(f"{response.headers} {response.text}")
        return response

    def tap(self, asking, name):
        """Answer a page that asks who is there."""
        return self.post(asking.url, {"who": names_on(asking)[name]})

    def join(self, link, name=NEWCOMER):
        answer = self.tap(asking := self.get(link), name)
        assert answer.status_code == 303, answer.text
        return self.open(urljoin(asking.url, "/"))

    def arrive(self, url, name=NEWCOMER):
        """By any link that a server prints."""
        return self.join(url, name) if "/join/" in url else self.open(url)

    def open(self, url):
        self.close()
        response = self.get(url)
        if 'class="front front-home"' in response.text:  # which has no kernel
            response = self.get(urljoin(response.url, "/app.ipynb"))
        assert response.status_code == 200, response.text
        self.origin = re.match(r"http://[^/]+", response.url)[0]
        config = re.search(r'id="jupyter-config-data"[^>]*>(.*?)</script>', response.text, re.S)
        self.config = json.loads(config[1])
        self._roots = re.findall(r'"model_id": "(\w+)"', response.text)
        self.models = {}
        self._socket = self.connect(self.config["kernelId"])
        threading.Thread(target=self._listen, args=(self._socket,), daemon=True).start()
        control = {"comm_id": uuid.uuid4().hex, "target_name": "jupyter.widget.control", "data": {}}
        self.send("comm_open", control, metadata={"version": "1.0.0"})
        self.tell(control["comm_id"], {"method": "request_states"})
        self.until(lambda: self._roots[-1] in self.models, "the widgets")
        return self

    def connect(self, kernel_id):
        address = f"ws{self.origin[4:]}/api/kernels/{kernel_id}/channels?session_id={uuid.uuid4()}"
        cookies = "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.http.cookies)
        return websocket.create_connection(
            address,
            cookie=cookies,
            subprotocols=[PROTOCOL],
            http_no_proxy=["127.0.0.1"],
            skip_utf8_validation=True,
        )

    def close(self):
        if self._socket:
            with suppress(websocket.WebSocketException, OSError):
                self._socket.send_close()
            self._socket = None

    def ending(self):
        """Why the server ended this page, or None."""
        response = self.get(self.origin + self.config["boardkitPulse"]["url"])
        return "lost" if response.status_code == 403 else response.json()["ending"]  # as pulse.js

    # Messages

    def send(self, kind, content, *, metadata=None, channel="shell", buffers=()):
        header = {"msg_id": uuid.uuid4().hex, "msg_type": kind, "session": "s", "version": "5.3"}
        parts = [json.dumps(part).encode() for part in (header, {}, metadata or {}, content)]
        self._socket.send_binary(serialize_msg_to_ws_v1([*parts, *buffers], channel))

    def tell(self, model_id, data, buffers=()):
        self.send("comm_msg", {"comm_id": model_id, "data": data}, buffers=buffers)

    def _listen(self, socket):
        with suppress(websocket.WebSocketException, OSError):
            while raw := socket.recv():
                self.heard.append(raw.decode(errors="replace"))
                header, _, _, content, *buffers = deserialize_msg_from_ws_v1(raw)[1]
                kind = json.loads(header)["msg_type"]
                if socket is self._socket and kind.startswith("comm_"):
                    with self._changed:
                        self._take(kind, json.loads(content), buffers)
                        self._changed.notify_all()
        socket.shutdown()

    def _take(self, kind, content, buffers):
        data = content.get("data", {})
        if kind == "comm_open":
            self.models[content["comm_id"]] = data.get("state", {})
        elif kind == "comm_close":
            self.models.pop(content["comm_id"], None)
        elif kind == "comm_msg" and data["method"] == "update_states":
            self.models |= {name: model["state"] for name, model in data["states"].items()}
        elif kind == "comm_msg" and data["method"] in ("update", "echo_update"):
            self.models.get(content["comm_id"], {}).update(data["state"])
        elif kind == "comm_msg" and "download" in (data.get("content") or ()):
            self.downloads.append((data["content"]["download"], buffers[0]))

    # Looking

    def until(self, condition, what, seconds=90):
        with self._changed:
            if result := self._changed.wait_for(condition, seconds):
                return result
        raise TimeoutError(f"Gave up waiting for {what}. The page says: {self.words()[-1500:]}")

    def shown(self, ids=None):
        """The id and state of each widget that is on show, from the top of the page down."""
        for model_id in self._roots if ids is None else ids:
            state = self.models.get(model_id)
            if state and "bk-hidden" not in state.get("_dom_classes", ()):
                yield model_id, state
                children = state.get("children", ())
                yield from self.shown([child.removeprefix("IPY_MODEL_") for child in children])

    def words(self):
        texts = (it["value"] for _, it in self.shown() if it["_model_name"] == "HTMLModel")
        markup = unstacked(" ".join(texts))
        return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())

    def reads(self, pattern):
        return self.until(lambda: re.search(pattern, self.words()), repr(pattern))

    def controls(self, label):
        return [name for name, it in self.shown() if it.get("description") == label]

    def usable(self, label):
        return [name for name in self.controls(label) if not self.models[name].get("disabled")]

    def control(self, label):
        """The last with this label, once there is one that can be used."""
        return self.until(lambda: self.usable(label), repr(label))[-1]

    def links(self, label):
        """The keys of the buttons inside HTML that have these words."""
        markup = "".join(str(it.get("value")) for _, it in self.shown())
        found = re.findall(r'<button data-pick="([^"]*)"[^>]*>(.*?)</button>', markup)
        return [html.unescape(key) for key, words in found if html.unescape(words) == label]

    # Acting

    def click(self, model_id):
        self.tell(model_id, {"method": "custom", "content": {"event": "click"}})

    def press(self, *labels):
        for label in labels:
            self.click(self.control(label))

    def pick(self, *labels, number=0):
        for label in labels:
            key = self.until(partial(self.links, label), repr(label))[number]
            self.tell_browser({"pick": key})

    def tell_browser(self, content, buffers=()):
        """As the script of the page's outermost panel does."""
        links = [name for name, it in self.shown(self._roots[-1:]) if "upload_bytes" in it]
        self.tell(links[0], {"method": "custom", "content": content}, buffers)

    def set(self, model_id, **state):
        self.tell(model_id, {"method": "update", "state": state, "buffer_paths": []})

    def enter(self, label, text, button):
        self.set(self.control(label), value=text)
        self.press(button)

    def choose(self, label, option):
        options = self.models[dropdown := self.control(label)]["_options_labels"]
        self.set(dropdown, index=next(n for n, text in enumerate(options) if option in text))

    def download(self, label):
        before = len(self.downloads)
        self.press(label)
        return self.until(lambda: self.downloads[before:], "a download")[0]

    def settle(self):
        """Return once the kernel has dealt with all that was sent before."""
        before = sum('"comm_info_reply"' in text for text in self.heard)
        self.send("comm_info_request", {"target_name": "none"})
        wait_until(lambda: sum('"comm_info_reply"' in it for it in self.heard) > before, "a reply")
        time.sleep(0.2)

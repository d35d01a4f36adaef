"""A screen without a browser: it keeps every byte that the port sends it."""

import json
import re
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from websockets.sync.client import connect


def fetch(url, **request):
    try:
        with build_opener(ProxyHandler({})).open(Request(url, **request), timeout=30) as response:
            return response.status, response.read()
    except HTTPError as error:
        with error:
            return error.code, error.read()


def listen(url, **options):
    return connect(url.replace("http", "ws", 1) + "live", proxy=None, max_size=None, **options)


def receive(socket):
    return json.loads(socket.recv(30))


def all_that_is_sent(url):
    with listen(url) as socket:
        message = socket.recv(30).encode()
    parts = [fetch(url + name.decode()) for name in re.findall(rb"attachments/\w+", message)]
    assert all(status == 200 for status, _ in parts)
    return [message, *(content for _, content in parts)]

"""Tabs worked without a browser, by the requests that a page would send."""

import secrets
from urllib.parse import parse_qsl

from blastmap.workspace.commands.files import ReceiveFile, UseUpload
from blastmap.workspace.library import Library
from blastmap.workspace.tab import Request, Tab

BROWSER = "a" * 32


class Computer:
    def __init__(self, store):
        self.store = store
        self.restart()

    def restart(self):
        self.store.close()
        self.library = Library(self.store, BROWSER)
        return self

    def open(self, address=""):
        words = dict(parse_qsl(address)) if isinstance(address, str) else address
        return Page(Tab(self.library, words))

    @property
    def work(self):
        return [header for header in self.library.headers() if header.is_work]


class Page:
    def __init__(self, tab):
        self.tab, self.sender, self.count = tab, secrets.token_hex(4), 0

    @property
    def scenario(self):
        return self.tab.scenario

    @property
    def strike(self):
        return self.tab.scenario.strike

    @property
    def faults(self):
        view = self.tab.view()
        return [*view.notices, *(refusal.message for refusal in view.refusals.values())]

    def request(self, type, *, field=None, was=None, drawn=None, **fields):
        self.count += 1
        return Request(
            sender=self.sender,
            number=self.count,
            action={"type": type, **fields},
            control=field,
            was=was if was is not None or field is None else "",
            drawn=self.count - 1 if drawn is None else drawn,
        )

    def attempt(self, type, **fields):
        self.tab.receive([self.request(type, **fields)])
        return self.faults

    def do(self, type, **fields):
        assert not self.attempt(type, **fields)
        return self.scenario

    def drop(self, name, content, offer=None):
        self.tab.perform(ReceiveFile(name=name, content=content))
        if offer:
            self.tab.perform(UseUpload(upload=self.tab.upload.id, offer=offer))
        return self.scenario

"""An action is found by its class's name, so one would hide another of the same name."""

import inspect
from importlib import import_module

from blastmap.scenario.edits import Action


def kinds_of(parent):
    for kind in parent.__subclasses__():
        yield kind
        yield from kinds_of(kind)


def test_no_two_actions_have_one_type():
    import_module("blastmap.workspace.commands")
    import_module("blastmap.server.players.commands")
    types = [kind.type for kind in set(kinds_of(Action)) if not inspect.isabstract(kind)]
    assert {"set-yield", "download", "open-screen"} <= set(types)
    assert sorted(types) == sorted(set(types))

import pytest

import blastmap
from blastmap import BlastmapError, Rulebook, Zone, register
from blastmap.cli.commands import build_command
from blastmap.rules import RULEBOOKS, open_rulebooks
from blastmap.rules.fields import Fields, field
from blastmap.rules.registry import TAKEN_WORDS

SHIPPED = dict(RULEBOOKS)


@pytest.fixture(autouse=True)
def only_the_shipped_remain():
    yield
    RULEBOOKS.clear()
    RULEBOOKS.update(SHIPPED)
    open_rulebooks.cache_clear()


def book(radius_m=100, family=lambda kt: "blast", **attributes):
    def zones(self, weapon):
        yield Zone(family(weapon.kt), "bang", "Bang", radius_m, "Loud.")

    return type("Bang", (Rulebook,), {"name": "bang", "title": "Bang", "zones": zones} | attributes)


def fields(name):
    return type("Own", (Fields,), {"__annotations__": {name: int}, name: field(1, "Own", "Own.")})


def radius_m(rules, yield_="1 kt"):
    return blastmap.rings(rules=rules, yield_=yield_).rings[0].zone.radius_m


def test_a_definition_that_is_run_again_replaces_itself():
    for metres in (100, 250):
        register(book(metres))
        assert radius_m("bang") == metres


def test_another_class_cannot_take_a_name():
    with pytest.raises(BlastmapError, match=r"^Bang: The name “gurps” is taken by .*Gurps"):
        register(book(name="gurps"))
    assert RULEBOOKS == SHIPPED


@pytest.mark.parametrize("name", ["", "Bang", "big bang", "big_bang", "-bang", "a&b", "a\n", 7])
def test_a_name_must_be_a_word(name):
    with pytest.raises(BlastmapError, match="cannot be a word"):
        register(book(name=name))
    assert RULEBOOKS == SHIPPED


@pytest.mark.parametrize("name", ["5e", "big-bang", "d20.modern", "äventyr"])
def test_a_word_is_then_understood(name):
    register(book(name=name))
    assert radius_m(name) == 100


@pytest.mark.parametrize(
    ("attributes", "message"),
    [
        ({"title": ""}, "needs a title"),
        ({"family": lambda kt: "frost"}, "unknown family “frost”. Use crater, blast"),
        ({"option_fields": fields("town")}, "“town” already means"),
        ({"option_fields": fields("yield_")}, "already means"),
        ({"option_fields": fields("endurance")}, "“endurance” already means"),
        ({"trait_fields": fields("kills")}, "“kills” already means"),
    ],
)
def test_what_could_not_work_is_refused(attributes, message):
    with pytest.raises(BlastmapError, match=message):
        register(book(**attributes))
    assert RULEBOOKS == SHIPPED


def test_a_family_that_only_some_yields_have_is_refused_when_it_appears():
    register(book(family=lambda kt: "frost" if kt > 5 else "blast"))
    with pytest.raises(BlastmapError, match="unknown family “frost”"):
        radius_m("bang", "9 kt")


def test_a_rulebook_may_use_what_is_defined_after_it():
    register(book(family=lambda kt: later))
    later = "blast"
    assert radius_m("bang") == 100


@pytest.mark.parametrize("shipped", SHIPPED.values())
def test_the_shipped_rulebooks_pass_the_same_checks(shipped):
    assert register(shipped) is shipped


def test_every_flag_of_the_command_itself_is_taken():
    RULEBOOKS.clear()
    flags = (flag for each in build_command().commands["effects"].params for flag in each.opts)
    assert {flag.removeprefix("--") for flag in flags} - TAKEN_WORDS == {"-o"}

"""Sector files, laid out as travellermap.com/doc/fileformats describes."""

import pytest

from blastmap import BlastmapError, Scenario, Strike
from blastmap.readers.opening import open_content

TABS = """\
Sector\tSS\tHex\tName\tUWP\tBases\tRemarks\tZone\t{Ix}\tRU
Test\tC\t1910\tVé's World\tA788899-C\tNS\tRi "Pa\t\t{ 4 }\t1,440
Test\tA\t0103\t\tX000000-0\t\tAs Ba\tR\t{ -3 }\t0
Test\tA\t0140\t876-574\tES00200-3\t\tLo\t\t{ -3 }\t-20
"""
COLUMNS = """\
# Hex and UWP are explained elsewhere.

Hex  Name        UWP       Remarks {Ix}   B
---- ----------- --------- ------- ------ --
1910 Vé's World  A788899-C Ri Pa   { 4 }  NS
0103             X000000-0 As Ba   { -3 } -
0140 876-574     ES00200-3
"""
OLD = """\
Test Sector
 1-14: Name
15-18: HexNbr
20-28: UWP

....+....1....+....2....+....3....+....4....+....5....+
@SUB-SECTOR: Test
Vé's World1910 A788899-C  A Ri Cp              703 Im F7 V
0103      0103 X000000-0    As Ba           R  010 --
876-574.  0140  ES00200-3   Lo                 702 Na K7 V
"""
HEX_FIRST = """\
1910  Vé's World      A788899-C  Ri Cp   703  A
0103                  X000000-0  As Ba   010
0140  876-574         ES00200-3  Lo      702
"""
SPREADSHEET = (
    'UWP;Name;Hex\nA788899-C;"Vé\'s World";1910\nX000000-0;;103\n;;\nES00200-3;876-574;140'
)


def opened(text, encoding="utf-8"):
    return open_content(text.encode(encoding), Scenario(strikes=(Strike(),)))


@pytest.mark.parametrize("text", [TABS, COLUMNS, OLD, HEX_FIRST, SPREADSHEET])
@pytest.mark.parametrize(
    ("encoding", "ending"), [("utf-8", "\n"), ("windows-1252", "\r\n"), ("utf-16", "\r")]
)
def test_every_format_lists_the_same_worlds(text, encoding, ending):
    assert opened(text.replace("\n", ending), encoding).worlds == [
        ("876-574", "0140", "ES00200-3"),
        ("Vé's World", "1910", "A788899-C"),
        ("", "0103", "X000000-0"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        f"{TABS}Test\tA\t0201\tFar\t???????-?\nTest\tA\t0202\tBlot\tA7O8899-C\n",
        f"{OLD}Far       0201 ???????-?\nBlot      0202 A7O8899-C\n",
    ],
)
def test_worlds_without_a_usable_profile_are_named(text):
    sector = opened(text)
    assert len(sector.worlds) == 3
    assert sector.notes == [
        "Left out 2 worlds with an unknown or faulty UWP: “Far ???????-?”, “Blot A7O8899-C”."
    ]


def test_an_unsurveyed_or_endless_sector_is_refused():
    with pytest.raises(BlastmapError, match="no world with a whole UWP"):
        opened("Hex\tName\tUWP\n0101\t\t???????-?\n")
    with pytest.raises(BlastmapError, match="10,000 lines"):
        opened(TABS + "Test\tA\t0140\tMore\tE500200-3\n" * 10_000)


@pytest.mark.parametrize(
    "text",
    [
        "name,lat,lon,uwp\nScout,1,2,A788899-C\n",
        "name,lat,lon,hex,uwp\nScout,1,2,1910,A788899-C\n",
        "name,lat,lon,notes\nScout,1,2,from Regina 1910 A788899-C\n",
    ],
)
def test_a_table_that_mentions_a_world_is_still_a_table(text):
    assert [token.name for token in opened(text).tokens] == ["Scout"]

import pytest

from tests.rules.asking import facts, weapon

TECH_LEVELS = ("6", "7", "8", "9-A", "B-C", "D-E", "F")
# Yield, price, and mass at each tech level, as printed.
PRINTED = """
1Kt    10000   105  102.2  100   98    83    71     60
10Kt   100000  155  151    147   143   122   104    88
100Kt  MCr1    240  234    228   222   189   161    137
1Mt    MCr10   480  468    456   445   378   321    273
10Mt   MCr100  960  936    913   890   868   738    627
100Mt  BCr1    -    3744   3650  3559  3025  2571   2186
1Gt    BCr10   -    -      28t   27t   23t   20t    17t
10Gt   BCr100  -    -      -     57t   48t   41t    35t
100Gt  TCr1    -    -      -     228t  194t  165t   140t
1Tt    TCr10   -    -      -     -     387t  329t   280t
10Tt   TCr100  -    -      -     -     -     1317t  1119t
100Tt  TCr500  -    -      -     -     -     -      8953t
"""


@pytest.mark.parametrize("row", PRINTED.strip().splitlines())
def test_every_price_and_mass(row):
    size, price, *masses = row.split()
    known = {k: text.replace(",", "") for k, text in facts(weapon("traveller", size)).items()}
    assert known["Price"] == (f"Cr{price}" if price.isdigit() else price)
    assert known["Mass"].split("; ") == [
        f"TL {level}: " + (f"{mass[:-1]} t" if mass.endswith("t") else f"{mass} kg")
        for level, mass in zip(TECH_LEVELS, masses, strict=True)
        if mass != "-"
    ]


def test_between_rows_only_tech_levels_that_build_both_are_listed():
    known = facts(weapon("traveller", "50 Mt"))
    assert known["Price (interpolated)"] == "MCr500"
    assert known["Mass (interpolated)"].startswith("TL 7: ")

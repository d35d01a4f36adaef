"""Each edit reaches the piece that it was meant for."""

import pytest

from blastmap.simulate import resolve


def rolls(page):
    return [[hit.roll.total for hit in fate.hits] for fate in resolve(page.tab.simulation)]


def distances_km(page):
    return [round(fate.distance_m / 1000, 3) for fate in resolve(page.tab.simulation)]


def test_each_tab_has_its_own_selection(computer, page):
    page.do("add-strike", at=(2.4, 48.9))
    other = computer.open()
    other.do("pick-strike", value="Strike 1 #0")
    page.do("move-strike", at=(3, 49))
    other.do("move-strike", at=(4, 50))
    assert [strike.at for strike in page.scenario.strikes] == [(50, 4), (49, 3)]
    assert (page.strike.name, other.strike.name) == ("Strike 2", "Strike 1")


def test_an_edit_to_a_strike_that_another_tab_has_deleted_is_refused(computer, page):
    doomed = page.do("add-strike", at=(2.4, 48.9)).strike.id
    computer.open().do("delete-strike", strike=doomed)
    faults = page.attempt("set-yield", strike=doomed, value="5 Mt", field="yield")
    assert faults == ["That strike has been deleted."]
    assert page.strike.yield_ == "100kt"


def test_text_typed_before_the_panel_shows_a_new_strike_is_for_that_strike(page):
    page.do("add-strike", at=(2.4, 48.9))
    page.do("set-yield", strike="Strike 1 #0", value="5 Mt", field="yield", drawn=0)
    assert [strike.yield_ for strike in page.scenario.strikes] == ["100kt", "5 Mt"]


def test_undo_takes_back_refused_text_before_any_change(page):
    page.do("set-yield", value="5 Mt")
    assert page.attempt("set-yield", value="lots", field="yield")
    assert page.do("undo").strike.yield_ == "5 Mt"
    assert page.do("undo").strike.yield_ == "100kt"


def test_a_rename_rerolls_nothing(page):
    page.do("place-token", value="4 km")
    page.do("set-seed", value="7")
    before = rolls(page)
    page.do("set-token", token="Person 1 #0", name="name", value="Ann")
    page.do("rename-strike", value="Opening shot")
    assert rolls(page) == before != [[]]


def test_a_token_follows_through_a_rename_and_a_restart_but_its_old_name_does_not(computer, page):
    page.do("place-token", value="4 km")
    page.do("set-token", token="Person 1 #0", name="name", value="Ann")
    stays = page.do("place-token", at=(2.3, 48.9)).tokens[1]
    page = computer.restart().open()
    page.do("set-place", value="Lyon")
    assert stays.name == "Person 1"
    assert (distances_km(page)[0], page.scenario.tokens[1]) == (4, stays)


def test_an_import_without_names_makes_no_pairs(page):
    scenario = page.drop("two.csv", b"lat,lon,yield\n1,2,3 kt\n2,3,4 kt", "strikes")
    assert [strike.name for strike in scenario.strikes] == ["Strike 1", "Strike 2", "Strike 3"]


def test_a_preview_follows_ground_zero_and_is_added_once(page):
    page.drop("party.csv", b"name,distance\nAnn,3 km")
    upload = page.tab.upload.id
    page.do("set-place", value="Lima")
    page.do("use-upload", upload=upload, offer="tokens")
    page.do("use-upload", upload=upload, offer="tokens")
    assert distances_km(page) == [3]


def test_a_preview_for_another_world_is_refused(page):
    page.drop("party.csv", b"name,lat,lon\nAnn,3,4")
    page.do("set-world", value="flat")
    assert "x and y" in page.attempt("use-upload", upload=page.tab.upload.id, offer="tokens")[0]


def test_a_strike_is_never_compared_with_itself(page):
    assert page.do("start-comparing", value="yield_").strike.versus.yield_ == "1 Mt"
    assert page.attempt("compare-with", aspect="yield_", value="100 kt")
    assert page.do("compare-with", aspect="yield_", value="").strike.versus is None
    page.do("start-comparing", value="yield_")
    assert page.do("set-yield", value="1000 kt").strike.versus is None


PARTY = "Ann\tsoldier\t1 km\nBo\t\t2 km\nCy\tjeep\t3 km\nDi\t\t4 km\nEd\t\t5 km\n"
COLUMNS = ("name", "kind", "distance", "endurance", "suit")


@pytest.mark.parametrize("headings", ["", "Character\tKind\tRange\n"])
def test_five_rows_pasted_on_two_tokens_make_five_with_no_old_traits(page, headings):
    page.do("place-token", value="9 km")
    page.do("place-token", value="9 km")
    page.do("set-token", token="Person 2 #0", name="endurance", value="12")
    tokens = page.do("paste", token="Person 1 #0", columns=COLUMNS, value=headings + PARTY).tokens
    assert [(t.name, t.kind, t.traits) for t in tokens[:3]] == [
        ("Ann", "soldier", {}),
        ("Bo", "person", {}),
        ("Cy", "jeep", {}),
    ]
    assert distances_km(page) == [1, 2, 3, 4, 5]
    assert len({round(page.scenario.surface.between(page.strike.at, t.at)[0]) for t in tokens}) == 5
    page.do("set-place", value="Lima")
    assert distances_km(page) == [1, 2, 3, 4, 5]
    page.do("undo")
    assert len(page.do("undo").tokens) == 2


def test_a_party_with_no_distances_stands_clear_of_the_rings(page):
    sheet = "Name\tSuit\r\nAnn\tbattle dress 14\r\nBo\t\r\n"
    tokens = page.do("paste", columns=COLUMNS, value=sheet).tokens
    assert [token.traits for token in tokens] == [{"suit": "battle dress 14"}, {}]
    # The outermost ring of a 100 kt groundburst ends at 6.9 km.
    assert all(6.9 < km < 8 for km in distances_km(page))


def test_a_pasted_column_changes_only_its_cells_and_a_faulty_one_nothing(page):
    before = page.do("paste", columns=COLUMNS, value=PARTY)
    ann = before.tokens[0].id
    faults = page.attempt("paste", token=ann, columns=COLUMNS[3:], value="9\nlots\n8")
    assert [line.split(":")[0] for line in faults[0].splitlines()] == [
        "Row 2, endurance",
        "Row 3, endurance",
    ]
    assert page.scenario == before
    tokens = page.do("paste", token=ann, columns=COLUMNS[4:], value="vacc suit 12").tokens
    assert (tokens[0].kind, tokens[0].traits) == ("soldier", {"suit": "vacc suit 12"})


def test_a_passenger_boards_rides_and_is_let_out(page):
    page.do("place-token", at=(2.3, 48.9))
    page.do("choose", name="kind", value="APC")
    page.do("place-token", at=(2.4, 48.9))
    page.do("move-token", token="Person 1 #0", at=(2.401, 48.9), onto="APC 1 #0")
    person, apc = page.do("move-token", token="APC 1 #0", at=(2.5, 49)).tokens
    assert (person.inside, person.at) == (apc.id, (49, 2.5))
    assert page.do("move-token", token=person.id, at=(2, 48)).tokens[0].inside is None
    page.do("undo")
    assert page.do("set-token", token=apc.id, name="kind", value="soldier").tokens[0].inside is None
    page.do("undo")
    assert page.do("delete-token", token=apc.id).tokens == (person.but(inside=None),)


def test_an_emptied_trait_is_the_kind_s_again(page):
    page.do("set-rules", value="gurps")
    page.do("choose", name="kind", value="APC")
    page.do("place-token", value="2 km")
    page.do("set-token", token="APC 1 #0", name="dr", value="5")
    (apc,) = page.do("set-token", token="APC 1 #0", name="dr", value="").tokens
    assert page.tab.view().book.target(apc.kind, apc.traits).traits.dr == 60


def test_a_dose_is_given_to_chosen_tokens_through_their_own_suits(page):
    party = "Ann\tbattle dress\t90 km\nBo\tperson\t90 km\t15\nCy\tperson\t90 km"
    tokens = page.do("paste", columns=COLUMNS, value=party).tokens
    page.do("set-dose", rules="traveller", name="rads", value="1000")
    for token in tokens[:2]:
        page.do("mark-token", token=token.id, value=True)
    page.do("give-the-dose", rules="traveller")
    page.do("set-token", token=tokens[0].id, name="suit", value="none")
    assert [page.scenario.standing(token).rads for token in tokens] == [100, 1000, 0]


def test_selected_tokens_move_together_and_keep_their_places_on_a_route(computer):
    page = computer.open("world=flat&yield=1kt")
    for x in (10, 20, 30):
        page.do("place-token", at=(x, -5))
    ann, bo, _ = (token.id for token in page.scenario.tokens)
    tokens = page.do("move-together", token=ann, others=[ann, bo], at=(110, -55)).tokens
    assert [t.at for t in tokens] == [pytest.approx(at) for at in ((110, 55), (120, 55), (30, 5))]
    for id in (ann, bo):
        page.do("mark-token", token=id)
    page.do("plot", value="route", token=ann)
    page.do("measure", line=[(110, -155)])
    assert "needs a speed" in page.attempt("finish-plot")[0]
    page.do("set-speed", value="6 m a turn")
    page.do("finish-plot")
    tokens = page.do("step-clock", value="5 turns").tokens
    assert [t.at for t in tokens] == [pytest.approx(at) for at in ((110, 85), (120, 85), (30, 5))]

"""axe-core on every tab of a campaign in play, and on the players' screen."""

import pytest

from tests.browser.driver import ROOT, WITH_PLAYERS, Server
from tests.browser.test_players import watch
from tests.browser.test_walls import two_rooms
from tests.needs import need

AXE = ROOT / "node_modules/axe-core/axe.min.js"
TABS = ("Party", "Compare", "Weapon", "World", "Campaign", "Export")
# In the panel the rest is Streamlit's markup. The map's frame and the screen are all ours.
OURS = ".row, .faults, .sheet, .banner, [data-testid=stHtml], iframe"
SERIOUS = """async (within) => {
  const { violations } = await axe.run(within ?? document, { iframes: false });
  return violations
    .filter(({ impact }) => ["serious", "critical"].includes(impact))
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}"""


def findings(frame, within=None):
    if not frame.evaluate("'axe' in window"):
        frame.evaluate(AXE.read_text("utf-8"))
    return frame.evaluate(SERIOUS, within)


def check(tab):
    tab.page.mouse.move(1, 1)
    found = findings(tab.idle().page.main_frame, OURS) + findings(tab.page.frames[1])
    assert not found, "\n".join(found)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_nothing_serious_is_found(visit, tmp_path, theme):
    need(AXE.exists(), "Install Node.js, and run make node_modules.")
    with Server(tmp_path, WITH_PLAYERS) as server:
        gm = visit(server.url, color_scheme=theme).open("?world=Regina A788899-C&burst=both")
        screen = watch(visit(server.screen_url, color_scheme=theme))
        gm.idle().fill("Add a token at", "3 km")
        gm.press("Edit")
        for name in TABS:
            gm.show(name)
            check(gm)

        gm.upload("rooms.dd2vtt", two_rooms())
        gm.show("Party")
        gm.fill("Add a token at", "2 yd")
        for step in ("Show all", "Detonate", "Table"):
            gm.press(step)
        gm.tool("Walls")
        check(gm)
        screen.bring_to_front()
        screen.get_by_text("goes off").wait_for()
        assert findings(screen.main_frame) == []

"""All the tokens in one table, to edit or to paste a party into."""

from functools import partial

from blastmap.rules.kinds import KINDS
from blastmap.scenario import Token
from blastmap.scenario.edits.tokens import DeleteToken, SetToken
from blastmap.ui.component import table
from blastmap.ui.controls import Control, button, note, pager, text
from blastmap.ui.panels.token_editor import fields_of
from blastmap.workspace.commands.choosing import Choose
from blastmap.workspace.commands.pasting import Paste
from blastmap.workspace.view import View

ROWS_A_PAGE = 25


def show(view: View) -> None:
    tokens = view.scenario.tokens
    page = min(view.choices.table_page, max(0, len(tokens) - 1) // ROWS_A_PAGE)
    listed = tokens[page * ROWS_A_PAGE : (page + 1) * ROWS_A_PAGE]
    specs = sorted(view.book.trait_fields.specs().values(), key=lambda spec: spec.rare)
    headings = {"name": "Name", "kind": "Kind", "distance": "Distance"}
    if len(view.scenario.strikes) > 1:
        headings["distance"] = f"From {view.scenario.strike.name}"
    if any(KINDS[token.kind] != "person" for token in tokens):
        headings["inside"] = "Inside"
    headings |= {spec.name: spec.label for spec in specs} | {"colour": "Colour"}
    columns = tuple(headings)
    paste = Paste(columns=columns)
    last = text("cell-new", "New token", "", paste, placeholder="Type or paste", empties=True)
    rows = [_cells(view, token, columns) for token in listed]
    turn = partial(Choose, name="table_page")
    foot = [
        note("table-hint", "Paste rows from a spreadsheet, with their headings or in this order."),
        *pager("table-page", "Tokens listed", page, ROWS_A_PAGE, len(tokens), turn),
        button("close-table", "Close", Choose(name="is_table_open", value=False)),
    ]
    table(
        ["Name", "", *[*headings.values()][1:]], [*rows, [last | {"paste": paste.to_json()}]], foot
    )


def _cells(view: View, token: Token, columns: tuple[str, ...]) -> list[Control | None]:
    fields, id = fields_of(token, view, "cell"), str(token.id)
    colour = SetToken(token=id, name="colour")
    fields["colour"] = text(f"cell-{id}-colour", "Colour", token.colour or "", colour)
    cells = [
        fields[name]
        | {
            "label": f"{fields[name]['label']}, {token.name}",
            "help": "",
            "paste": Paste(token=id, columns=columns[place:]).to_json(),
        }
        if name in fields
        else None
        for place, name in enumerate(columns)
    ]
    label, delete = f"Delete {token.name}", DeleteToken(token=id)
    bin_ = button(f"cell-{id}", label, delete, icon="delete", style="plain unlabelled")
    return [cells[0], bin_, *cells[1:]]

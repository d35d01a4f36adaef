"""A token's picture."""

from blastmap.errors import BlastmapError
from blastmap.scenario.campaign import Scenario
from blastmap.scenario.edits.tokens import TokenEdit
from blastmap.scenario.pieces import Token
from blastmap.scenario.portraits import parse_portrait


class SetPicture(TokenEdit):
    value: str = ""
    """The image, in base64."""

    def change(self, token: Token, scenario: Scenario) -> Token:
        try:
            return token.but(picture=parse_portrait(self.value))
        except BlastmapError as error:
            raise BlastmapError(str(error).removeprefix("content: ")) from None


class RemovePicture(TokenEdit):
    def change(self, token: Token, scenario: Scenario) -> Token:
        return token.but(picture=None)


def looking_like(old: Token, new: Token) -> Token:
    """Cells hold no picture, so a row that is pasted over its namesake keeps its looks."""
    if new.name != old.name:
        return new
    return new.but(colour=new.colour or old.colour, picture=old.picture)

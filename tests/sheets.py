"""Character sheets in the shapes that GCS writes, and pictures for tokens."""

import base64
import io

from PIL import Image


def image(colour="red", size=(300, 400), kind="PNG", **options):
    Image.new("RGB", size, colour).save(saved := io.BytesIO(), kind, **options)
    return saved.getvalue()


def encoded(content):
    return base64.b64encode(content).decode()


def location(id, dr, **more):
    return {"id": id, "table_name": id.title(), "calc": {"roll_range": "-", "dr": dr}, **more}


def bonus(attribute, amount, **more):
    return {"type": "attribute_bonus", "attribute": attribute, "amount": amount, **more}


def sheet(*, hp=14, ht=13, locations=None, traits=(), **profile):
    """Version 5."""
    body = locations or [
        location("skull", {"all": 7}, hit_penalty=-7),
        location("torso", {"all": 5}),
    ]
    return {
        "version": 5,
        "id": "A0123456789abcdef",
        "total_points": 100,
        "profile": {"name": "Brenna", "weight": "180 lb", **profile},
        "settings": {"body_type": {"name": "Humanoid", "locations": body}},
        "attributes": [
            {"attr_id": "st", "adj": 1, "calc": {"value": 11}},
            {"attr_id": "ht", "adj": 0, "calc": {"value": ht}},
            {"attr_id": "hp", "adj": 0, "calc": {"value": hp, "current": hp}},
        ],
        "traits": list(traits),
    }

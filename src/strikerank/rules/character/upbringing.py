"""Cultural weapon bases: a people starts higher with the weapons that it grows up with."""

from collections.abc import Sequence

from msgspec.structs import replace

from strikerank.model.content import Content, Upbringing, WeaponType
from strikerank.model.names import find


def brought_up(content: Content, upbringing: Upbringing, carried: Sequence[WeaponType]) -> Content:
    """The tables as someone so raised has them. No base is ever lowered."""
    raised: dict[str, int] = {}
    for custom in upbringing.bases:
        names = [content.weapons[find(name, content.weapons, "weapon")].name for name in custom.weapons]
        if custom.one:
            names = [each.name for each in carried if each.name in names and each.name not in raised][:1]
        raised |= {name: max(custom.base, raised.get(name, 0)) for name in names}
    weapons = {
        key: replace(each, base=max(each.base, raised.get(each.name, 0))) for key, each in content.weapons.items()
    }
    return replace(content, weapons=weapons)

"""Summonings and enchantments, whose one roll must also be under a skill of their own."""

from strikerank.model.creature import Creature
from strikerank.model.names import slug
from strikerank.model.spell import Spell
from strikerank.rules.abilities import can_try
from strikerank.rules.editions import build_of
from strikerank.rules.play import Play


def rite_skill(caster: Creature, spell: Spell) -> str:
    """The spell's own, or on a sheet that has such skills, the one that its name implies: Summon Nymph."""
    if spell.skill or not build_of(caster.sheet).rite_skills:
        return spell.skill
    words = slug(spell.name).split("-")
    return "Summon" if words[0] == "summon" else "Enchant" if words[-1] == "enchantment" else ""


def unskilled(play: Play, caster: Creature, spell: Spell) -> str:
    skill = rite_skill(caster, spell)
    if skill and not can_try(play.content, caster, skill):
        return f"{spell.name} takes the {skill} skill, which {caster.name} has never learned."
    return ""

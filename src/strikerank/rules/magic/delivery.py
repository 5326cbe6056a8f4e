"""What happens once a spell is cast: wards, the target's POW, and the effect itself (p18-21)."""

from msgspec.structs import replace

from strikerank.dice.bands import SUCCESSES
from strikerank.model.creature import Creature
from strikerank.model.effect import Effect
from strikerank.model.parts import total
from strikerank.model.world import MINUTE
from strikerank.rules.checks import resist
from strikerank.rules.effects import attach, remove_where
from strikerank.rules.magic.magic import Magic
from strikerank.rules.magic.points import regain
from strikerank.rules.modifiers import additions, characteristic, summed
from strikerank.rules.play import Play

_DURATION = {"spirit": 5 * MINUTE, "rune": 15 * MINUTE}


def duration(magic: Magic) -> int | None:
    spell = magic.spell
    return None if spell.instant else spell.seconds or _DURATION[spell.magic]


def ward(creature: Creature, figure: str) -> int:
    return total(additions(creature, figure))


def stopped_by(magic: Magic) -> str:
    """The ward that will stop it. Wards are all or nothing, never wear out, and let one's own spells by."""
    own = magic.target.id == magic.caster.id and not magic.reflected
    if own or magic.spell.aimed_at_magic or not magic.strength:
        return ""
    return next((name for name in ("countermagic", "absorption") if ward(magic.target, name) >= magic.strength), "")


def deliver(play: Play, magic: Magic) -> None:
    target, spell = magic.target, magic.spell
    if barrier := stopped_by(magic):
        verb = "stops" if barrier == "countermagic" else "absorbs"
        play.tell(target, f"{verb} {magic.name} with magic of strength {ward(target, barrier)}.", barrier)
        if barrier == "absorption":
            regain(play, target, magic.strength, overflow=True)
    elif "emotion" in spell.states and (calm := target.state("calm")):
        play.tell(target, f"is kept from {magic.name} by {calm.name}.")
    elif _overcomes(play, magic):
        take_effect(play, magic)
    elif not magic.reflected and ward(target, "reflection") >= max(1, magic.strength):
        play.tell(target, f"turns it back on {magic.caster.name}.", "reflection")
        play.rebound(magic)


def _overcomes(play: Play, magic: Magic) -> bool:
    """Only the unwilling resist, and only what has POW."""
    caster, target, spell = magic.caster, magic.target, magic.spell
    unwilling = spell.resisted or magic.reflected or (target.side != caster.side and not spell.aimed_at_magic)
    if not unwilling or characteristic(target, "POW") is None or (target is caster and not magic.reflected):
        return True
    magic.result = resist(play, caster, summed(caster, "POW"), summed(target, "POW"), against=target).result
    if magic.result not in SUCCESSES:
        play.tell(target, f"resists {magic.name}.", "resistance roll")
    return magic.result in SUCCESSES


def take_effect(play: Play, magic: Magic) -> None:
    spell = magic.spell
    if spell.power:
        play.powers[spell.power].lands(play, magic)
    elif magic.seconds is not None:
        lay(play, magic.target, effect_of(play, magic))
    if spell.narrative:
        play.tell(None, f"{spell.note}{f' (p. {spell.page})' if spell.page else ''}")


def effect_of(play: Play, magic: Magic) -> Effect:
    spell = magic.spell
    on_item = "weapon" in spell.needs or "shield" in spell.needs
    return Effect(
        magic.name,
        tuple(replace(each, add=each.add * magic.stacked) for each in spell.modifiers),
        spell.states,
        kind=spell.name,
        power=spell.power,
        ends=None if magic.seconds is None else play.world.clock + magic.seconds,
        note=spell.note,
        page=spell.page,
        weapons=(magic.cast.item,) if on_item else (),
        strength=magic.strength,
        points=magic.stacked,
        dice=spell.dice,
    )


def lay(play: Play, target: Creature, effect: Effect) -> None:
    """A spell cast twice does not add up: the stronger stays, and an equal one starts afresh."""

    def same(other: Effect) -> bool:
        return (other.kind, other.weapons, other.subject) == (effect.kind, effect.weapons, effect.subject)

    rival = next(filter(same, target.effects), None)
    if rival and (rival.points > effect.points or (rival.points == effect.points and _outlasts(rival, effect))):
        play.tell(target, f"already has {rival.name}, which stays.")
        return
    remove_where(play, target, same, quietly=True)
    attach(play, target, effect)


def _outlasts(one: Effect, other: Effect) -> bool:
    return other.ends is not None and (one.ends is None or one.ends > other.ends)

"""Getting ready for battle: casting each combatant's saved preparation before it starts."""

from collections.abc import Iterator, Sequence
from itertools import repeat

from strikerank.fight.arena import Arena
from strikerank.model.creature import Creature
from strikerank.model.parts import total
from strikerank.model.spell import Cast
from strikerank.rules.health import fights_on
from strikerank.rules.magic import casting
from strikerank.rules.magic.known import Known, knows, read, split
from strikerank.rules.magic.magic import Magic
from strikerank.rules.magic.points import available
from strikerank.rules.play import Play
from strikerank.rules.upkeep import pass_time

TRIES = 3  # at each spell, a round apiece


def opening(play: Play, creature: Creature) -> list[Cast]:
    """The spells that its sheet opens with."""
    return [Cast(read(play.content, entry).name, split(entry)[1] or 0) for entry in creature.sheet.tactics.opening]


def preparation(play: Play, creature: Creature) -> list[Cast]:
    """What a person has saved for it, or else those of its opening spells that go on itself."""
    if creature.preparation is not None:
        return list(creature.preparation)
    own = ((cast, knows(play, creature, cast.spell)) for cast in opening(play, creature))
    return [cast for cast, known in own if known and known.spell.target not in ("foe", "spirit")]


def master_of(play: Play, creature: Creature) -> Creature:
    """Whom its protective spells are for: itself, unless it is another's companion."""
    bound = next((each for each in creature.effects if each.power == "summoned" and each.bond), None)
    return play.world.creatures.get(bound.other, creature) if bound else creature


def in_effect(creature: Creature, known: Known) -> bool:
    return creature.effect(known.spell.name) is not None


def get_ready(arena: Arena, creatures: Sequence[Creature]) -> int:
    """Everyone casts one spell a round, all at once, until all is cast. Returns the rounds taken."""
    casters = [_rounds_of_casting(arena, each) for each in creatures]
    rounds = 0
    while casters := [each for each in casters if next(each, False)]:
        rounds += 1
        pass_time(arena, arena.rules.round_seconds, at_ease=False)
    arena.fight.began = arena.world.clock
    return rounds


def _rounds_of_casting(arena: Arena, caster: Creature) -> Iterator[bool]:
    """Pauses after each round that the caster spends."""
    for cast in preparation(arena, caster):
        for _ in range(TRIES):
            known, target = knows(arena, caster, cast.spell), master_of(arena, caster)
            if known is None or in_effect(target, known) or not fights_on(caster):
                break
            magic = casting.prepare(arena, caster, target, known, cast)
            if why := casting.refusal(arena, magic, known) or _unwise(magic):
                arena.tell(None, f"{caster.name} leaves out {magic.name}. {why}")
                break
            overrun = (total(casting.own_ranks(arena, magic)) - 1) // arena.rules.ranks
            yield from repeat(True, total(casting.lead_rounds(arena, magic)) + overrun)
            done = not fights_on(caster) or casting.cast_spell(arena, magic, known)
            yield True
            if done:
                break


def _unwise(magic: Magic) -> str:
    if magic.spell.target in ("foe", "spirit"):
        return "It is meant for a foe."
    last = magic.magic_points and magic.magic_points >= available(magic.caster)
    return "It would take the last magic point." if last else ""

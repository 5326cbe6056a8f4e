"""Getting ready for battle: casting each combatant's saved preparation before it starts."""

from collections.abc import Sequence

from strikerank.fight.arena import Arena
from strikerank.model.creature import Creature
from strikerank.model.spell import Cast
from strikerank.rules.health import fights_on
from strikerank.rules.magic import casting
from strikerank.rules.magic.known import Known, knows, read, split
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
    queues = {each.id: [(cast, TRIES) for cast in preparation(arena, each)] for each in creatures}
    rounds = 0
    while any([_cast_next(arena, each, queues[each.id]) for each in creatures]):  # noqa: C419
        rounds += 1
        pass_time(arena, arena.rules.round_seconds)
    arena.fight.began = arena.world.clock
    return rounds


def _cast_next(arena: Arena, caster: Creature, queue: list[tuple[Cast, int]]) -> bool:
    while queue and fights_on(caster):
        cast, tries = queue.pop(0)
        known, target = knows(arena, caster, cast.spell), master_of(arena, caster)
        if known is None or in_effect(target, known):
            continue
        magic = casting.prepare(arena, caster, target, known, cast)
        if why := casting.refusal(arena, magic, known):
            arena.tell(None, f"{caster.name} leaves out {magic.name}. {why}")
            continue
        if not casting.cast_spell(arena, magic, known) and tries > 1:
            queue.insert(0, (cast, tries - 1))
        return True
    return False

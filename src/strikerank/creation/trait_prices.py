"""What a trait costs, and whether a character may take it."""

from collections.abc import Sequence

from strikerank.creation.draft import Draft
from strikerank.model.names import listed
from strikerank.model.trait import Trait, TraitType


def price(kind: TraitType, trait: Trait, others: Sequence[Trait]) -> int:
    """Always 0 or more: for a disadvantage it is the credit."""
    if kind.steps:
        return kind.steps[min(trait.level, len(kind.steps)) - 1]
    return kind.picks.get(trait.pick, kind.price) * trait.level


def vet(draft: Draft, kind: TraitType, trait: Trait, others: Sequence[Trait]) -> None:
    """Note on the draft whatever is wrong with taking it. The characteristics are settled, and the skills too."""
    key, most = f"traits.{kind.name}", len(kind.steps) or kind.most
    if most is not None and trait.level > most:
        draft.problem(key, f"{kind.name} goes up to level {most}, not {trait.level}.")
    elif kind.advised is not None and trait.level > kind.advised:
        draft.notes.append(f"{kind.name} is not advised past level {kind.advised}.")
    if not trait.pick and (kind.picks or kind.asks):
        wanted = listed(kind.picks, "or") if kind.picks else kind.asks
        draft.problem(key, f"Say which, in brackets after {kind.name}: {wanted}.", waivable=False)
    if any((each.name, each.pick.casefold()) == (trait.name, trait.pick.casefold()) for each in others):
        draft.problem(key, f"{trait.title} is taken twice.")

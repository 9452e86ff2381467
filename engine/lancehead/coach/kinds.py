"""Loads the detectors, and asks them in turn."""

import pkgutil
from importlib import import_module

from lancehead.coach import detectors
from lancehead.coach.case import Case
from lancehead.coach.findings import UNEXPLAINED, Finding
from lancehead.coach.registry import ADVICE, CAUSES, Advice, Rank, in_order
from lancehead.coach.wording import Phrase

__all__ = ["KINDS", "UNEXPLAINED", "Advice", "advice_for", "cause_of"]

for _module in pkgutil.iter_modules(detectors.__path__, f"{detectors.__name__}."):
    import_module(_module.name)
KINDS = ADVICE.keys()


def advice_for(kind: str) -> Advice | None:
    """None for an error without a cause, for praise, and for a name that is no kind."""
    return ADVICE.get(kind)


def cause_of(case: Case, slightest: Rank = Rank.BARE_RESULT) -> Finding:
    """The gravest cause that can be shown, or else only the better move."""
    findings = (detect(case) for detect, rank in in_order(CAUSES) if rank <= slightest)
    better = Phrase("{} was better", case.better.quote())
    return next(filter(None, findings), None) or case.missed([UNEXPLAINED], better)

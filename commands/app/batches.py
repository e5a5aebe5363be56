"""Many requests as one: all are recorded or none, and every error is reported at once."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from msgspec import structs

from commands.app.requests import Request
from commands.app.session import Session
from ledger import limits
from ledger.errors import LedgerError, Unusable, raise_all

Script = Callable[[Session], None]  # requests that depend on the state as it grows, as a sheet's do
Job = Request | Script


def run(session: Session, job: Job) -> None:
    if isinstance(job, Request):
        session.submit(job)
    else:
        job(session)


def run_all(session: Session, jobs: Iterable[tuple[str, Job]]) -> None:
    """Each job comes with its place in its file. If this raises, the session must not be stored."""
    errors: list[LedgerError] = []
    for place, job in jobs:
        try:
            run(session, job)
        except Unusable:
            raise
        except LedgerError as error:
            errors.append(error.at(place))
            # After a roll, a later error could give it away; without `new`, every line would fail.
            if len(errors) == limits.ERRORS or session.has_rolled or not session.history.log:
                break
            if isinstance(job, Request):
                with suppress(LedgerError):  # as if it stood, so that the lines after it are judged fairly
                    session.submit(structs.replace(job, force="to check the lines after it"))
    follow_on = " Mend the first one first: the others may only follow from it." if len(errors) > 1 else ""
    raise_all(errors, f"Nothing was recorded.{follow_on}")

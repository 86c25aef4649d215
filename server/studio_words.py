"""What the studio says to a performer."""

from __future__ import annotations

from ..mapping.studio.draft import Draft
from ..mapping.studio.session import Session
from .messages.studio import SlotWarning

WHAT_TO_SHOW = {
    "pose": "Strike a pose for “{}”",
    "stretch": "Move along with “{}”",
    "cycle": "Repeat a gesture for “{}”: march, flap, nod or walk two fingers",
}


def slot_label(draft: Draft, at: int) -> str:
    """A move's name as a person would say it, numbered if several slots share it."""
    if at == 0:
        return "Rest"
    move = draft.slots[at].move
    name = draft.repertoire.moves[move].name.rpartition("|")[2].replace("_", " ").strip() or "Pose"
    sharing = [other for other, slot in enumerate(draft.slots) if other and slot.move == move]
    name = name[0].upper() + name[1:]
    return name if len(sharing) == 1 else f"{name} {sharing.index(at) + 1}"


def hint(session: Session, *, saved: bool) -> str:
    draft, at, capturing = session.draft, session.selected, session.capturing
    if not session.in_view:
        return "Step into the camera's view."
    if session.trying:
        return (
            "Saved. Go on stage, or redo a pose."
            if saved
            else "Try it out. Save it, or redo a pose."
        )
    wanted = WHAT_TO_SHOW[draft.slots[at].kind].format(slot_label(draft, at))
    wanted = wanted if at else "Relax into your rest pose"
    if capturing is None:
        if session.is_captured(at):
            return f"“{slot_label(draft, at)}” is captured. Capture it again, or try the puppet."
        return f"Start the capture. Then: {wanted[0].lower()}{wanted[1:]}."
    if capturing.phase == "holding":
        return "Hold it."
    if capturing.phase == "countdown" and at in session.failures:
        return f"Once more: {session.failures[at]}"
    if capturing.phase == "moving" and at and (verdict := session.verdict) and verdict.repeats:
        return f"{wanted}, unlike “{slot_label(draft, draft.filled[verdict.nearest])}”."
    return f"{wanted}, and hold still." if capturing.phase == "moving" else f"{wanted}."


def slot_warnings(session: Session) -> list[SlotWarning]:
    draft = session.draft
    found = [
        SlotWarning(slots=[at], message=f"“{slot_label(draft, at)}” was not captured: {why}")
        for at, why in session.failures.items()
    ]
    if not draft.filled:
        return found
    if not session.fits_source:
        message = "This lesson was taught with another source or other tracking. Capture it anew."
        return [*found, SlotWarning(slots=[], message=message)]
    for pair in draft.coach.alike:
        a, b = (draft.filled[each] for each in pair)
        names = f"“{slot_label(draft, a)}” and “{slot_label(draft, b)}”"
        message = f"{names} are too alike to tell apart. Redo one with a more different pose."
        found.append(SlotWarning(slots=[a, b], message=message))
    for pair, names in draft.coach.hiding.items():
        at, some = draft.filled[pair], ", ".join(name.replace("_", " ") for name in names[:3])
        message = (
            f"In “{slot_label(draft, at)}”, {len(names)} of your points were out of view ({some}), "
            "so the puppet ignores them. Step back and redo it."
        )
        found.append(SlotWarning(slots=[at], message=message))
    return found

"""The marker lab: cameras, subjects, labeling, clean-up and solving."""

from typing import TYPE_CHECKING

from ..motion.lazy import lazy_names

if TYPE_CHECKING:
    from .cameras.camera import Camera
    from .cameras.camera import Rig as CameraRig
    from .cameras.rig_files import read_rig
    from .cameras.triangulation import Triangulation, triangulate
    from .cleaning import Fault, Filler, fill, find_faults, repair, smooth
    from .labeling import Labeler, label
    from .solving.solver import solve
    from .subject import Subject, WrongSubjectError
    from .subjects.learning import calibrate_subject
    from .subjects.standing import label_from_standing
    from .subjects.storing import load_subject, save_subject
    from .subjects.templates import template_subject
else:
    __getattr__, __dir__ = lazy_names(__name__)

__all__ = [
    "Camera",
    "CameraRig",
    "Fault",
    "Filler",
    "Labeler",
    "Subject",
    "Triangulation",
    "WrongSubjectError",
    "calibrate_subject",
    "fill",
    "find_faults",
    "label",
    "label_from_standing",
    "load_subject",
    "read_rig",
    "repair",
    "save_subject",
    "smooth",
    "solve",
    "template_subject",
    "triangulate",
]

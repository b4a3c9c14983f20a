"""Statistical NLP for Chinese and English."""

from wenmai.core.errors import Error
from wenmai.core.model import load

__all__ = ["Error", "load"]

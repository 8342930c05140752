"""Fulltime: a SQL-first warehouse for football forecasts. `Warehouse` is the way in."""

from fulltime.errors import FulltimeWarning, UserError
from fulltime.starter import init
from fulltime.warehouse import Warehouse

__all__ = ["FulltimeWarning", "UserError", "Warehouse", "init"]

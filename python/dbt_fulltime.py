"""A dbt plugin, which dbt finds by the module's name. It only saves time: the project builds without it."""

from dbt.plugins import dbtPlugin

from fulltime.collector import collect_rarely


class QuickerStart(dbtPlugin):  # type: ignore[misc]
    def initialize(self) -> None:
        if self.project_name == "fulltime":
            collect_rarely()


plugins = [QuickerStart]

"""What an analytics engineer might add to a project: each is a file's name and its text."""

SQL_MODEL = (
    "models/goals.sql",
    "{{ config(materialized='table') }}\n"
    "select sum(home_goals + away_goals)::int as goals from {{ ref('matches') }}",
)
PYTHON_MODEL = (
    "models/goals_by_python.py",
    """
    def model(dbt, connection):
        return dbt.ref("matches").aggregate("sum(home_goals + away_goals)::int as goals")
    """,
)
SNAPSHOT = (
    "snapshots/match_history.yml",
    """
    snapshots:
      - name: match_history
        relation: ref('matches')
        config: {unique_key: match_id, strategy: check, check_cols: [home_goals, away_goals]}
    """,
)


def results(*rows):
    return "\n".join(["date,home,away,score", *rows, ""])

"""The one error that users see."""


class UserError(Exception):
    """Something the user can fix. The message says what is wrong and how to fix it."""

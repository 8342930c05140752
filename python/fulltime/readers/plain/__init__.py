"""The user's own tables. `layout` is the way in, and the publishers' layouts build on the same parts."""

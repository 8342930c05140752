"""Which spellings are one club or one competition. Spelling proposes, and fixtures confirm."""

"""Games of format 4 may be stored, so release 3.0 has to call the store newer. No event changes."""

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    pass

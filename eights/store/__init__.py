"""Where games are kept. SQLAlchemy loads slowly, so `schema` and `queries` are imported late."""

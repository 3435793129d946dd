"""The store runs migrations itself, inside a transaction that holds the write lock."""

from alembic import context

context.configure(connection=context.config.attributes["connection"])
context.run_migrations()

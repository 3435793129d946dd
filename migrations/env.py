"""The store runs migrations itself, inside a transaction that holds the write lock."""

from alembic import context

context.configure(**context.config.attributes)
context.run_migrations()

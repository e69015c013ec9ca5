"""Alembic's entry point: runs the migrations on the connection from `Database.migrate`."""

from alembic import context

context.configure(**context.config.attributes, transactional_ddl=True)
with context.begin_transaction():
    context.run_migrations()

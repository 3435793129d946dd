"""Where games are kept. Nothing here loads SQLAlchemy until a file is opened: it loads slowly."""

from board_arcade.embedding.tags import register

__all__ = ["register"]

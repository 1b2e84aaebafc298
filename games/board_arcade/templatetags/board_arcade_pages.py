from board_arcade.web.tags import register as register

from board_arcade.look.tags import arcade_look, colours_url, share_picture
from board_arcade.web.tags import register as register

register.simple_tag(arcade_look, takes_context=True)
register.simple_tag(share_picture, takes_context=True)
register.simple_tag(colours_url)

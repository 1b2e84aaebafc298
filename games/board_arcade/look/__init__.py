"""The arcade's name, logo, colours and footer, as its owner has set them."""

"""Makes the weights of the Ludo and Parchís bots. It is not part of the installed package."""

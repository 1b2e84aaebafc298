"""Ludo and Parchís."""

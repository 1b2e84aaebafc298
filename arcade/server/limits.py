"""The limits on a connection under either server. Those on a body are in bodies.py."""

# Twisted has this one built in.
HEAD_BYTES = 16 * 1024
REQUEST_SECONDS = 60
UPLOAD_SECONDS = 10 * 60
CLOSING_SECONDS = 30
# Twisted's 50 would make most of a crowd that reconnects at once wait for TCP to try again.
BACKLOG = 4096

# For a socket.
MESSAGE_BYTES = 16 * 1024
FRAMES_PER_MESSAGE = 100

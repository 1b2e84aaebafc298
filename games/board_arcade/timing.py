"""How long the arcade and its pages wait, in seconds.

docs/operators/tables.md explains the effects.
No setting, variable or request changes these. Read them as `timing.GRACE` at the moment of use,
so that a test can replace them.
"""

# A player who has joined, or whose last tab has closed, has this long to connect.
GRACE: float = 10
# A room's first roll waits this long for the players' dice seeds.
SEED_WAIT: float = 2
# By the day nobody is in a hurry, and the last to join may still be loading the page.
SEED_WAIT_BY_DAY: float = 30
# A friendly clock that is found further past its end was on no screen, as without scripts.
UNWATCHED_AFTER: float = 5
# Once someone has been away for this long, another player may hand their seat to a bot.
HAND_OVER: float = 30
# What each seat of a rated match may take beyond the turn clock, in the whole match. A long
# match gives several times as much.
RESERVE: float = 120

# How often a worker records that it can write, with sockets and without.
PULSE: float = 1
IDLE_PULSE: float = 5
# A worker whose pulse is this late was in trouble.
PULSE_SLACK: float = 3
# A site with no worker has only its requests and `arcade_due` to show that it is up.
UNATTENDED_GAP: float = 150
# A deadline that fell in the site's trouble is put off until this long afterwards.
PUT_OFF: float = 300
# Someone who plays by the day and found the site down may not look again until tomorrow.
PUT_OFF_BY_DAY: float = 86_400

# A log whose latest entry is this far in the future shows that the clock has been set back.
CLOCK_STEP: float = 13

# An action that waits for nobody may be committed this long before screens show it.
LOOK_AHEAD: float = 10
# Where hands are hidden, every choice of a bot takes at least this long.
HIDDEN_THOUGHT: float = 0.15

# A worker sends each socket a heartbeat, and renews its players' leases, this often.
HEARTBEAT: float = 10
# Either end gives up on a socket after hearing nothing for this long.
SILENCE: float = 25
# A worker looks for silent sockets, expired leases and sign-outs this often.
SWEEP: float = 1
# daphne never waits for a slow reader. Other servers do, and a table must not wait with them.
SEND: float = 1

# How long a player counts as present. A page without scripts is heard from only at each tap.
SOCKET_LEASE: float = 25
POLL_LEASE: float = 13
FORM_LEASE: float = 120
# A lease that would gain less than this is left as it is, so that most polls write nothing.
LEASE_SLACK: float = 3

# The script waits this long for its socket before it polls, and for an answer before it reconnects.
SOCKET_WAIT: float = 1.5
ANSWER_WAIT: float = 6
# A frame waits this long for embed.js, which may be slow or may have been stripped by an editor.
PARENT_WAIT: float = 1.2

# A bot has this long for a move. The other bots of its game wait for it only this long.
BOT_LIMIT: float = 2
BOT_TURN: float = 0.25
# "Continue" stops playing bots' turns after this long.
HURRY: float = 4

# A worker notes a review's progress, and renews its claims, this often. A claim lasts this long.
REVIEW_BEAT: float = 0.4
REVIEW_CLAIM: float = 20
# A review is stopped after this long on one action, or this long in all.
REVIEW_STALL: float = 30
REVIEW_LIMIT: float = 300

# A worker's one database thread waits this long for a locked row, and then serves other tables.
SHARED_LOCK_WAIT: float = 0.02
# It goes on trying the locked table for this long.
LOCK_PATIENCE: float = 3
# A request waits this long for a locked row, since it holds a connection that others may need.
REQUEST_LOCK_WAIT: float = 0.5

# A queued request has this long before the next is let in beside it.
REQUEST_TURN: float = 0.1

# A worker checks this often that its sockets' sessions, accounts and host sites still hold.
RECHECK: float = 30
# A pass that a worker cannot check lasts this long, and is renewed in the last fifth of that.
SHORT_PASS: float = 55

# A request goes on from a replay that is no older than this. An older log is read whole again.
REPLAY: float = 300

# A public table waits this long for people, and then bots take its empty seats.
PUBLIC_WAIT: float = 20
# A late arrival lengthens that wait by up to this, so that they can agree to do without bots.
TIME_TO_AGREE: float = 10
# A code that moves a seat to another device works for this long.
SEAT_CODE: float = 300

# A live challenge waits this long for its answer and its players.
LIVE_CHALLENGE: float = 1800
# The players of a live cup have this long to come to each of their tables.
CUP_ARRIVAL: float = 600

# A user gets at most one mail about turns in this time. A refused mail is tried as often.
BETWEEN_TURN_MAILS: float = 3600
# If a process dies while it sends a user's mail, another takes over after this long.
MAIL_CLAIM: float = 120
# A process that sends mail every few seconds waits this long after the mail server has failed.
MAIL_REST: float = 60
# One run of `arcade_due` starts no further mail after this long.
MAILING: float = 20

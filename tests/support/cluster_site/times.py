from tests.support.timing import PATIENT

# After an outage, a worker marks nobody away for the length of a lease, which must not reach into
# the next test. A lease that runs out costs no seat while the grace is endless.
USUAL = {**PATIENT, "SOCKET_LEASE": 2}

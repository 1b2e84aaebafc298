"""What every view shares: access, refusals, outages, links and rate limits."""

"""Which of the site's languages are on offer, as chosen in the admin."""

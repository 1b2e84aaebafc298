"""The test site, with a script in each page that notes what WebDriver cannot see."""

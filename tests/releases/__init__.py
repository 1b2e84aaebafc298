"""Holds today's code to what each release promised. There is one folder for each release.

In such a folder, `host/`, `data/`, `stored/` and `public.json` are frozen: never change them to
make a test pass. Its `probes/` holds scripts that use them in a process of their own and print what
they saw. A probe imports only public names, and the modules that all releases share in `probes/`
beside this file. When the internal forms or messages of a table change, adapt `probes/visitor.py`.
"""

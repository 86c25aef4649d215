"""All JSON between the server and its clients, defined once, with a file for each subject.

`scripts/generate_types.py` makes the client's TypeScript types from these.
"""

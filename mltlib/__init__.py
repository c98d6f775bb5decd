"""The code behind the book.

The mathematics is in `counting`, `bounds`, `experiments`, `models` and `datasets`.
`plots`, `explorers` and `practice` show it. `arguments`, `progress` and `text` serve them all.
`jupyter` is an extension for the notebook server.
"""

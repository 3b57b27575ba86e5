"""The trusted core. With z3 and the language in `certificates`, all that `proved` rests on."""

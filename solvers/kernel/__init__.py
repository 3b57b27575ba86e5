"""The trusted core. With the language in `certificates` and z3, it is all that `proved` rests on."""

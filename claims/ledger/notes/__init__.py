"""The notes "Preference-feedback distortion", and our results beyond them."""

"""Validation, defaults and scikit-learn's protocol, round the algorithms of `mltlib.models`."""

"""The generators. Each module has `generate(builder)`, which writes a random case, and `fixed()`,
which lists the recipes that together cover its ground for the slice that CI runs.
"""

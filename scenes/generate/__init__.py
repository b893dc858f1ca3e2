"""Generates the doll, her street and their textures.

Lengths are metres and angles are degrees. +Y is up and the doll faces +Z, so +X is her left.
"""

"""Annotations that stand apart from their text: brat, CoreNLP and MMAX2."""

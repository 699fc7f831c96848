"""Spans, cleaning with an offset map, numerals and segmentation."""

"""Joins the checker and the law into a Review: flags and abstentions."""

"""The national sentencing guidelines' own calculation, step by step."""

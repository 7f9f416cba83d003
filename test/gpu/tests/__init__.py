"""Tests the corpus runner with fake programs, so without a GPU or an OpenACC compiler."""

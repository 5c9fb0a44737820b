"""The pages and the API, with a file for each."""

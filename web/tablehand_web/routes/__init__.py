"""The pages and the API. The app registers the `routes` blueprint of every module here."""

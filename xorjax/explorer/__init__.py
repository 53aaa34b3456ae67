"""A live page on localhost, drawn by the same views as the videos."""

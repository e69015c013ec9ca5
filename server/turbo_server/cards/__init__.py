"""Preview cards: the words and the picture that a chat program shows for a link."""

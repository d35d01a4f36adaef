"""Anthony Jackson's two GURPS texts, nuclear and conventional, and what they share."""

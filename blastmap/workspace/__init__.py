"""Open campaigns, their store and their history, and the tabs that view them."""

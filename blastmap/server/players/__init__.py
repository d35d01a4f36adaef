"""The players' screen: a second, read-only port that is sent only the filtered campaign."""

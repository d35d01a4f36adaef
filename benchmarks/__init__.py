"""`make bench`: blastmap beside the usual ways to do the same work."""

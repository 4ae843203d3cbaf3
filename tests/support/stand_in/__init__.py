"""A forum for the tests, on the loopback. It behaves as phpBB 3.3, MyBB 1.8 and SMF 2.1 were seen to."""

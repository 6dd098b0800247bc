# The warm-up reads this, and so no joist.yaml of the user's.
threads: 2

"""What a class handed in and earned, the policy that applies, and all SQL."""

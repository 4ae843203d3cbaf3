"""Words, clauses and what each clause does. Votes, orders and requests are all read with these."""

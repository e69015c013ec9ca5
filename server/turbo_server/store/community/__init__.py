"""The history of races, tournaments, and what the operator has decided and done."""

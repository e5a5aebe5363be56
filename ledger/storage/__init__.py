"""The ledger file, its chain of hashes, and the history that undos and corrections leave."""

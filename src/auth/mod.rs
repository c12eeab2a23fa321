//! Accounts, tokens, roles, and the proofs that operations ask for.

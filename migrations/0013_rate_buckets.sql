-- The leaky buckets that nodes share. A crash may empty them, so spending need not wait for the disk.
CREATE UNLOGGED TABLE rate_buckets (
    spender text PRIMARY KEY,
    empty_at timestamptz NOT NULL
);

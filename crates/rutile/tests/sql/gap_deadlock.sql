-- A scan closes a cycle with the gap that it takes while it waits: b waits for a's row, and a's
-- insert now waits for b's gap as well as c's. InnoDB's gaps are wider, so its answers differ.

CREATE TABLE t (id INT PRIMARY KEY);
INSERT INTO t VALUES (10), (20);
#> affected 2
BEGIN;
SELECT id FROM t WHERE id = 20 FOR UPDATE;
#> id: int
#> | 20 |
-- @connection c
BEGIN;
-- @rutile
SELECT id FROM t WHERE id BETWEEN 14 AND 16 FOR UPDATE;
#> id: int
-- @connection a
-- @rutile
INSERT INTO t VALUES (15);
#> blocks
-- @connection b
-- @rutile
SELECT id FROM t WHERE id > 10 FOR UPDATE;
#> error 1213
-- @connection c
-- @rutile
COMMIT;
#> a resumes: affected 1

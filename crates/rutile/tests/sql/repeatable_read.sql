-- The classic anomalies under REPEATABLE READ.

CREATE TABLE acct (id INT PRIMARY KEY, cash INT);
INSERT INTO acct VALUES (1, 100), (2, 200);
#> affected 2
SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ;
-- @connection b
SET SESSION TRANSACTION ISOLATION LEVEL REPEATABLE READ;

-- Dirty write: the second writer waits.
-- @connection a
BEGIN;
UPDATE acct SET cash = 101 WHERE id = 1;
#> affected 1
-- @connection b
BEGIN;
UPDATE acct SET cash = 102 WHERE id = 1;
#> blocks
-- @connection a
UPDATE acct SET cash = 201 WHERE id = 2;
#> affected 1
COMMIT;
#> b resumes: affected 1
-- @connection b
UPDATE acct SET cash = 202 WHERE id = 2;
#> affected 1
COMMIT;
SELECT * FROM acct;
#> id: int, cash: int
#> | 1 | 102 |
#> | 2 | 202 |

-- Aborted, intermediate and circular reads.
-- @connection a
BEGIN;
UPDATE acct SET cash = -1 WHERE id = 1;
#> affected 1
-- @connection b
BEGIN;
SELECT * FROM acct;
#> id: int, cash: int
#> | 1 | 102 |
#> | 2 | 202 |
-- @connection a
ROLLBACK;
BEGIN;
UPDATE acct SET cash = -2 WHERE id = 1;
#> affected 1
-- @connection b
UPDATE acct SET cash = 250 WHERE id = 2;
#> affected 1
SELECT * FROM acct;
#> id: int, cash: int
#> | 1 | 102 |
#> | 2 | 250 |
-- @connection a
UPDATE acct SET cash = 150 WHERE id = 1;
#> affected 1
SELECT * FROM acct;
#> id: int, cash: int
#> | 1 | 150 |
#> | 2 | 202 |
COMMIT;
-- @connection b
SELECT * FROM acct;
#> id: int, cash: int
#> | 1 | 102 |
#> | 2 | 250 |
COMMIT;

-- Read skew and phantoms.
-- @connection a
BEGIN;
SELECT cash FROM acct WHERE id = 1;
#> cash: int
#> | 150 |
-- @connection b
UPDATE acct SET cash = 400 - cash;
#> affected 2
INSERT INTO acct VALUES (3, 300);
#> affected 1
-- @connection a
SELECT cash FROM acct WHERE id > 1;
#> cash: int
#> | 250 |
DELETE FROM acct WHERE cash = 300;
#> affected 1
COMMIT;

-- A write's predicate is judged after the wait.
BEGIN;
UPDATE acct SET cash = cash + 100;
#> affected 2
-- @connection b
BEGIN;
SELECT * FROM acct;
#> id: int, cash: int
#> | 1 | 250 |
#> | 2 | 150 |
DELETE FROM acct WHERE cash = 250;
#> blocks
-- @connection a
COMMIT;
#> b resumes: affected 1
-- @connection b
SELECT * FROM acct;
#> id: int, cash: int
#> | 1 | 250 |
ROLLBACK;

-- Lost update.
-- @connection a
BEGIN;
SELECT cash FROM acct WHERE id = 1;
#> cash: int
#> | 350 |
-- @connection b
BEGIN;
SELECT cash FROM acct WHERE id = 1;
#> cash: int
#> | 350 |
-- @connection a
UPDATE acct SET cash = 351 WHERE id = 1;
#> affected 1
-- @connection b
UPDATE acct SET cash = 352 WHERE id = 1;
#> blocks
-- @connection a
COMMIT;
#> b resumes: affected 1
-- @connection b
COMMIT;

-- Write skew, on rows and on a predicate.
-- @connection a
BEGIN;
SELECT SUM(cash) FROM acct;
#> SUM(cash): decimal
#> | 602 |
-- @connection b
BEGIN;
SELECT SUM(cash) FROM acct;
#> SUM(cash): decimal
#> | 602 |
-- @connection a
UPDATE acct SET cash = 0 WHERE id = 1;
#> affected 1
INSERT INTO acct VALUES (4, 4);
#> affected 1
-- @connection b
UPDATE acct SET cash = 0 WHERE id = 2;
#> affected 1
INSERT INTO acct VALUES (5, 5);
#> affected 1
COMMIT;
-- @connection a
COMMIT;
SELECT * FROM acct;
#> id: int, cash: int
#> | 1 | 0 |
#> | 2 | 0 |
#> | 4 | 4 |
#> | 5 | 5 |

-- Whether a locking read holds the gaps.
BEGIN;
SELECT id FROM acct WHERE id > 4 FOR UPDATE;
#> id: int
#> | 5 |
-- @connection b
INSERT INTO acct VALUES (6, 6);
#> blocks
-- @connection a
COMMIT;
#> b resumes: affected 1

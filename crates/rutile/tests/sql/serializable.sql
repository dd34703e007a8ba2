-- The classic anomalies under SERIALIZABLE, where every read in a transaction locks.

CREATE TABLE acct (id INT PRIMARY KEY, cash INT);
INSERT INTO acct VALUES (1, 100), (2, 200);
#> affected 2
SET SESSION TRANSACTION ISOLATION LEVEL SERIALIZABLE;
-- @connection b
SET SESSION TRANSACTION ISOLATION LEVEL SERIALIZABLE;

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

-- A dirty read waits, unless it is a transaction by itself.
-- @connection a
BEGIN;
UPDATE acct SET cash = -1 WHERE id = 1;
#> affected 1
-- @connection b
SELECT * FROM acct;
#> id: int, cash: int
#> | 1 | 102 |
#> | 2 | 202 |
BEGIN;
SELECT * FROM acct;
#> blocks
-- @connection a
ROLLBACK;
#> b resumes: id: int, cash: int
#> | 1 | 102 |
#> | 2 | 202 |

-- No read skew and no phantom: the writers wait.
UPDATE acct SET cash = 0 WHERE id = 2;
#> blocks
-- @connection c
INSERT INTO acct VALUES (3, 300);
#> blocks
-- @connection b
SELECT * FROM acct;
#> id: int, cash: int
#> | 1 | 102 |
#> | 2 | 202 |
COMMIT;
#> a resumes: affected 1
#> c resumes: affected 1

-- A lost update is a deadlock.
-- @connection a
BEGIN;
INSERT INTO acct VALUES (9, 9);
#> affected 1
SELECT cash FROM acct WHERE id = 1;
#> cash: int
#> | 102 |
-- @connection b
BEGIN;
SELECT cash FROM acct WHERE id = 1;
#> cash: int
#> | 102 |
-- @connection a
UPDATE acct SET cash = 1 WHERE id = 1;
#> blocks
-- @connection b
UPDATE acct SET cash = 2 WHERE id = 1;
#> error 1213
#> a resumes: affected 1
-- @connection a
COMMIT;

-- So is write skew, on rows and on a predicate.
BEGIN;
INSERT INTO acct VALUES (8, 8);
#> affected 1
SELECT SUM(cash) FROM acct WHERE id IN (1, 2);
#> SUM(cash): decimal
#> | 1 |
-- @connection b
BEGIN;
SELECT SUM(cash) FROM acct WHERE id IN (1, 2);
#> SUM(cash): decimal
#> | 1 |
-- @connection a
UPDATE acct SET cash = -1 WHERE id = 1;
#> blocks
-- @connection b
UPDATE acct SET cash = -1 WHERE id = 2;
#> error 1213
#> a resumes: affected 1
-- @connection a
COMMIT;
BEGIN;
UPDATE acct SET cash = 5 WHERE id = 1;
#> affected 1
SELECT COUNT(*) FROM acct WHERE id > 10;
#> COUNT(*): bigint
#> | 0 |
-- @connection b
BEGIN;
SELECT COUNT(*) FROM acct WHERE id > 10;
#> COUNT(*): bigint
#> | 0 |
-- @connection a
INSERT INTO acct VALUES (11, 0);
#> blocks
-- @connection b
INSERT INTO acct VALUES (12, 0);
#> error 1213
#> a resumes: affected 1
-- @connection a
COMMIT;
SELECT * FROM acct;
#> id: int, cash: int
#> | 1 | 5 |
#> | 11 | 0 |
#> | 2 | 0 |
#> | 3 | 300 |
#> | 8 | 8 |
#> | 9 | 9 |

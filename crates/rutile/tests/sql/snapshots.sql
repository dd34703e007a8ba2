-- What a transaction sees under REPEATABLE READ.

CREATE TABLE t (id INT PRIMARY KEY, k INT, u INT, v INT, KEY (k), UNIQUE (u));
INSERT INTO t VALUES (1, 10, 1, 0), (2, 20, 2, 0), (3, 30, 3, 0);
#> affected 3

-- The first plain read of a table takes the snapshot.
BEGIN;
SELECT 1;
#> 1: bigint
#> | 1 |
SELECT v FROM t WHERE id = 3 FOR UPDATE;
#> v: int
#> | 0 |
-- @connection b
UPDATE t SET v = 1 WHERE id = 1;
#> affected 1
-- @connection a
SELECT v FROM t WHERE id = 1;
#> v: int
#> | 1 |
-- @connection b
UPDATE t SET v = 2 WHERE id = 1;
#> affected 1
-- @connection a
SELECT v FROM t WHERE id = 1;
#> v: int
#> | 1 |
SELECT v FROM t WHERE id = 1 FOR SHARE;
#> v: int
#> | 2 |
SELECT v FROM t WHERE id = 1;
#> v: int
#> | 1 |
START TRANSACTION WITH CONSISTENT SNAPSHOT;
-- @connection b
UPDATE t SET v = 3 WHERE id = 1;
#> affected 1
-- @connection a
SELECT v FROM t WHERE id = 1;
#> v: int
#> | 2 |
COMMIT;

-- A write starts from the newest row, which every index then shows.
BEGIN;
SELECT COUNT(*) FROM t;
#> COUNT(*): bigint
#> | 3 |
-- @connection b
UPDATE t SET k = 11 WHERE id = 1;
#> affected 1
UPDATE t SET k = 21 WHERE id = 2;
#> affected 1
INSERT INTO t VALUES (4, 40, 4, 0), (5, 50, 5, 0);
#> affected 2
-- @connection a
SELECT id, k FROM t FORCE INDEX (k) WHERE k > 0;
#> id: int, k: int
#> | 1 | 10 |
#> | 2 | 20 |
#> | 3 | 30 |
SAVEPOINT before_writes;
UPDATE t SET v = v + 100 WHERE id IN (1, 4);
#> affected 2
DELETE FROM t WHERE id = 2;
#> affected 1
SELECT * FROM t;
#> id: int, k: int, u: int, v: int
#> | 1 | 11 | 1 | 103 |
#> | 3 | 30 | 3 | 0 |
#> | 4 | 40 | 4 | 100 |
SELECT * FROM t FORCE INDEX (k) WHERE k > 0;
#> id: int, k: int, u: int, v: int
#> | 1 | 11 | 1 | 103 |
#> | 3 | 30 | 3 | 0 |
#> | 4 | 40 | 4 | 100 |
SELECT id, k FROM t FORCE INDEX (k) WHERE k > 0 ORDER BY k DESC LIMIT 3;
#> id: int, k: int
#> | 4 | 40 |
#> | 3 | 30 |
#> | 1 | 11 |
SELECT id FROM t WHERE k = 10;
#> id: int
SELECT id FROM t WHERE u = 4;
#> id: int
#> | 4 |
SELECT COUNT(*), MIN(k), MAX(k) FROM t;
#> COUNT(*): bigint, MIN(k): int, MAX(k): int
#> | 3 | 11 | 40 |
ROLLBACK TO before_writes;
SELECT id, k FROM t FORCE INDEX (k) WHERE k > 0;
#> id: int, k: int
#> | 1 | 10 |
#> | 2 | 20 |
#> | 3 | 30 |
UPDATE t SET k = 10 WHERE id = 1;
#> affected 1
UPDATE t SET v = v WHERE id = 5;
SELECT id, k FROM t FORCE INDEX (k) WHERE k > 0;
#> id: int, k: int
#> | 1 | 10 |
#> | 2 | 20 |
#> | 3 | 30 |
COMMIT;

-- Duplicates are judged by the newest rows, so a snapshot can show a unique value twice.
BEGIN;
SELECT COUNT(*) FROM t;
#> COUNT(*): bigint
#> | 5 |
-- @connection b
DELETE FROM t WHERE id IN (3, 4);
#> affected 2
INSERT INTO t VALUES (6, 60, 6, 0);
#> affected 1
-- @connection a
INSERT INTO t VALUES (6, 0, 0, 0);
#> error 1062
INSERT INTO t VALUES (0, 0, 6, 0);
#> error 1062
INSERT INTO t VALUES (7, 70, 3, 0), (4, 41, 44, 0);
#> affected 2
SELECT * FROM t;
#> id: int, k: int, u: int, v: int
#> | 1 | 10 | 1 | 3 |
#> | 2 | 21 | 2 | 0 |
#> | 3 | 30 | 3 | 0 |
#> | 4 | 41 | 44 | 0 |
#> | 5 | 50 | 5 | 0 |
#> | 7 | 70 | 3 | 0 |
SELECT id, u FROM t FORCE INDEX (u) WHERE u > 0;
#> id: int, u: int
#> | 1 | 1 |
#> | 2 | 2 |
#> | 3 | 3 |
#> | 4 | 44 |
#> | 5 | 5 |
#> | 7 | 3 |
SELECT id, k FROM t FORCE INDEX (k) WHERE k > 0;
#> id: int, k: int
#> | 1 | 10 |
#> | 2 | 21 |
#> | 3 | 30 |
#> | 4 | 41 |
#> | 5 | 50 |
#> | 7 | 70 |
UPDATE t SET v = 1 WHERE id = 3;
COMMIT;

-- What a write reads from other tables is the newest too.
CREATE TABLE copy (n INT);
BEGIN;
SELECT COUNT(*) FROM t;
#> COUNT(*): bigint
#> | 6 |
-- @connection b
INSERT INTO t (id) VALUES (8);
#> affected 1
-- @connection a
INSERT INTO copy SELECT COUNT(*) FROM t;
#> affected 1
INSERT INTO copy VALUES ((SELECT MAX(id) FROM t));
#> affected 1
UPDATE copy SET n = n + (SELECT MAX(id) FROM t);
#> affected 2
SELECT * FROM copy;
#> n: int
#> | 15 |
#> | 16 |
COMMIT;

-- A snapshot cannot read a table that was rebuilt after it.
BEGIN;
SELECT COUNT(*) FROM copy;
#> COUNT(*): bigint
#> | 2 |
-- @connection b
ALTER TABLE t MODIFY v VARCHAR(20);
#> affected 7
-- @connection a
SELECT COUNT(*) FROM t;
#> error 1412
COMMIT;

-- Who waits for whom.

CREATE TABLE t (id INT PRIMARY KEY, k INT, u INT, v INT, KEY (k), UNIQUE (u));
INSERT INTO t VALUES (10, 10, 10, 0), (20, 20, 20, 0), (30, 30, 30, 0), (40, 40, 40, 0);
#> affected 4

-- Writers queue, and each starts from the last one's row. Readers pass.
BEGIN;
UPDATE t SET v = v + 1 WHERE id = 10;
#> affected 1
-- @connection b
SELECT v FROM t WHERE id = 10;
#> v: int
#> | 0 |
UPDATE t SET v = 5 WHERE id = 20;
#> affected 1
BEGIN;
UPDATE t SET v = v * 10 WHERE k = 10;
#> blocks
-- @connection a
COMMIT;
#> b resumes: affected 1
-- @connection c
DELETE FROM t WHERE id = 10 AND v = 1;
#> blocks
-- @connection b
COMMIT;
#> c resumes: ok

-- Shared locks admit each other, but not past a waiting writer.
-- @connection a
BEGIN;
SELECT v FROM t WHERE id = 10 FOR SHARE;
#> v: int
#> | 10 |
-- @connection b
SELECT v FROM t WHERE id = 10 LOCK IN SHARE MODE;
#> v: int
#> | 10 |
UPDATE t SET v = 7 WHERE id = 10;
#> blocks
-- @connection c
SELECT v FROM t WHERE id = 10 FOR SHARE;
#> blocks
-- @connection a
ROLLBACK;
#> b resumes: affected 1
#> c resumes: v: int
#> | 7 |

-- A row that moved while one waited is judged as it is now.
BEGIN;
UPDATE t SET k = 25 WHERE id = 20;
#> affected 1
-- @connection b
SELECT id FROM t WHERE k = 20 FOR UPDATE;
#> blocks
-- @connection c
SELECT id FROM t WHERE k = 25 FOR SHARE;
#> blocks
-- @connection a
COMMIT;
#> b resumes: id: int
#> c resumes: id: int
#> | 20 |

-- An uncommitted key holds up its rivals.
BEGIN;
INSERT INTO t (id, u) VALUES (50, 50), (51, 51);
#> affected 2
-- @connection b
INSERT INTO t (id) VALUES (50);
#> blocks
-- @connection c
INSERT INTO t (id, u) VALUES (52, 51);
#> blocks
-- @connection a
COMMIT;
#> b resumes: error 1062
#> c resumes: error 1062
BEGIN;
DELETE FROM t WHERE id = 50;
#> affected 1
-- @connection b
INSERT INTO t (id, u) VALUES (53, 50);
#> blocks
-- @connection a
ROLLBACK;
#> b resumes: error 1062
BEGIN;
UPDATE t SET u = NULL WHERE id = 50;
#> affected 1
-- @connection b
INSERT INTO t (id, u) VALUES (53, 50);
#> blocks
-- @connection a
COMMIT;
#> b resumes: affected 1
BEGIN;
INSERT INTO t (id, v) VALUES (54, 1);
#> affected 1
-- @connection b
INSERT INTO t (id, v) VALUES (54, 1) ON DUPLICATE KEY UPDATE v = v + 1;
#> blocks
-- @connection a
COMMIT;
#> b resumes: affected 2
SELECT * FROM t WHERE id >= 50;
#> id: int, k: int, u: int, v: int
#> | 50 | NULL | NULL | NULL |
#> | 51 | NULL | 51 | NULL |
#> | 53 | NULL | 50 | NULL |
#> | 54 | NULL | NULL | 2 |
DELETE FROM t WHERE id >= 50;
#> affected 4

-- A locking read keeps new rows out of what it read.
BEGIN;
SELECT id FROM t WHERE id > 10 AND id < 30 FOR UPDATE;
#> id: int
#> | 20 |
-- @connection b
INSERT INTO t (id) VALUES (5), (35);
#> affected 2
INSERT INTO t (id) VALUES (25);
#> blocks
-- @connection a
COMMIT;
#> b resumes: affected 1
BEGIN;
SELECT id FROM t WHERE id = 15 FOR SHARE;
#> id: int
-- @connection b
INSERT INTO t (id) VALUES (15);
#> blocks
-- @connection a
COMMIT;
#> b resumes: affected 1
BEGIN;
DELETE FROM t WHERE k = 33;
-- @connection b
UPDATE t SET k = 33 WHERE id = 10;
#> blocks
-- @connection a
COMMIT;
#> b resumes: affected 1
BEGIN;
SELECT COUNT(*) FROM t WHERE id > 100 FOR UPDATE;
#> COUNT(*): bigint
#> | 0 |
-- @connection b
SELECT COUNT(*) FROM t WHERE id > 100 FOR UPDATE;
#> COUNT(*): bigint
#> | 0 |
INSERT INTO t (id) VALUES (1000);
#> blocks
-- @connection a
COMMIT;
#> b resumes: affected 1
BEGIN;
SELECT id FROM t WHERE u = 77 FOR UPDATE;
#> id: int
-- @connection b
INSERT INTO t (id, u) VALUES (77, 77);
#> blocks
-- @connection a
COMMIT;
#> b resumes: affected 1
DELETE FROM t WHERE u IS NULL OR u = 77;
#> affected 6

-- A queue of jobs.
BEGIN;
SELECT id FROM t ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED;
#> id: int
#> | 10 |
-- @connection b
BEGIN;
SELECT id FROM t ORDER BY id LIMIT 2 FOR UPDATE SKIP LOCKED;
#> id: int
#> | 20 |
#> | 30 |
-- @connection c
SELECT id, v FROM t FOR SHARE SKIP LOCKED;
#> id: int, v: int
#> | 40 | 0 |
SELECT id FROM t WHERE k > 0 FOR UPDATE SKIP LOCKED;
#> id: int
#> | 40 |
SELECT id FROM t WHERE id = 10 FOR UPDATE NOWAIT;
#> error 3572
SELECT id FROM t WHERE id = 40 FOR UPDATE NOWAIT;
#> id: int
#> | 40 |
-- @connection b
ROLLBACK;

-- A timeout undoes only the statement.
SET innodb_lock_wait_timeout = 1;
BEGIN;
UPDATE t SET v = 40 WHERE id = 40;
#> affected 1
-- @times out
UPDATE t SET v = -1 ORDER BY id DESC;
#> error 1205
COMMIT;
SET innodb_lock_wait_timeout = DEFAULT;
-- @connection a
ROLLBACK;
SELECT id, v FROM t;
#> id: int, v: int
#> | 10 | 7 |
#> | 20 | 5 |
#> | 30 | 0 |
#> | 40 | 40 |

-- A deadlock rolls back one whole transaction.
BEGIN;
UPDATE t SET v = 1 WHERE id IN (10, 30);
#> affected 2
-- @connection b
BEGIN;
UPDATE t SET v = 2 WHERE id = 20;
#> affected 1
-- @connection a
UPDATE t SET v = v + 100 WHERE id = 20;
#> blocks
-- @connection b
UPDATE t SET v = 2 WHERE id = 10;
#> error 1213
#> a resumes: affected 1
SELECT v FROM t WHERE id = 20;
#> v: int
#> | 5 |
-- @connection a
COMMIT;
SELECT id, v FROM t;
#> id: int, v: int
#> | 10 | 1 |
#> | 20 | 105 |
#> | 30 | 1 |
#> | 40 | 40 |
BEGIN;
UPDATE t SET v = 3 WHERE id = 10;
#> affected 1
SELECT id FROM t WHERE id > 100 FOR UPDATE;
#> id: int
-- @connection b
BEGIN;
SELECT id FROM t WHERE id > 100 FOR UPDATE;
#> id: int
-- @connection a
INSERT INTO t (id) VALUES (101);
#> blocks
-- @connection b
INSERT INTO t (id) VALUES (102);
#> error 1213
#> a resumes: affected 1
-- @connection a
ROLLBACK;
BEGIN;
UPDATE t SET v = 4 WHERE id = 10;
#> affected 1
-- @connection b
BEGIN;
UPDATE t SET v = 4 WHERE id = 20;
#> affected 1
-- @connection c
BEGIN;
SELECT id FROM t WHERE id = 30 FOR UPDATE;
#> id: int
#> | 30 |
-- @connection a
UPDATE t SET v = 5 WHERE id = 20;
#> blocks
-- @connection b
UPDATE t SET v = 5 WHERE id = 30;
#> blocks
-- @connection c
SELECT id FROM t WHERE id = 10 FOR UPDATE;
#> error 1213
#> b resumes: affected 1
-- @connection b
COMMIT;
#> a resumes: affected 1
-- @connection a
COMMIT;

-- A statement that waited has its effects once.
CREATE TABLE log (id INT AUTO_INCREMENT PRIMARY KEY, u INT UNIQUE);
BEGIN;
INSERT INTO log (u) VALUES (2);
#> affected 1, insert id 1
UPDATE t SET v = 6 WHERE id = 30;
#> affected 1
-- @connection b
INSERT INTO log (u) VALUES (1), (2), (3);
#> blocks
-- @connection c
SET @n = 0;
SELECT id, @n := @n + 1 AS n FROM t ORDER BY id FOR UPDATE;
#> blocks
-- @connection a
ROLLBACK;
#> b resumes: affected 3, insert id 2
#> c resumes: id: int, n: bigint
#> | 10 | 1 |
#> | 20 | 2 |
#> | 30 | 3 |
#> | 40 | 4 |
INSERT INTO log (u) VALUES (4);
#> affected 1, insert id 5

-- A child and its parent's removal wait for each other.
CREATE TABLE p (id INT PRIMARY KEY, v INT);
CREATE TABLE held (id INT PRIMARY KEY, p INT, FOREIGN KEY (p) REFERENCES p (id));
INSERT INTO p VALUES (100, 0), (101, 0);
#> affected 2
BEGIN;
INSERT INTO held VALUES (100, 100);
#> affected 1
-- @connection b
INSERT INTO held VALUES (102, 100);
#> affected 1
DELETE FROM p WHERE id = 100;
#> blocks
-- @connection a
COMMIT;
#> b resumes: error 1451
BEGIN;
DELETE FROM p WHERE id = 101;
#> affected 1
-- @connection b
INSERT INTO held VALUES (101, 101);
#> blocks
-- @connection a
COMMIT;
#> b resumes: error 1452

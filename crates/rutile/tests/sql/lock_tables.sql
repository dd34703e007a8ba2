-- LOCK TABLES: what the session itself may do, and what others wait for.
-- @no restarts
CREATE TABLE t (id INT PRIMARY KEY, v INT);
CREATE TABLE u (id INT PRIMARY KEY);
CREATE TABLE other (id INT PRIMARY KEY);
CREATE VIEW w AS SELECT id FROM u;
INSERT INTO t VALUES (1, 1);
#> affected 1
LOCK TABLES missing READ;
#> error 1146
LOCK TABLES t READ, t WRITE;
#> error 1066

-- The session keeps to its tables.
LOCK TABLES t READ, w WRITE;
SELECT * FROM t;
#> id: int, v: int
#> | 1 | 1 |
SELECT * FROM other;
#> error 1100
UPDATE t SET v = 2;
#> error 1099
SELECT * FROM t FOR UPDATE;
#> error 1099
INSERT INTO w SELECT id FROM t;
#> affected 1
ALTER TABLE t ADD x INT;
#> error 1099
TRUNCATE TABLE other;
#> error 1100
CREATE TABLE fresh (id INT);
#> error 1100
CREATE VIEW w2 AS SELECT 1;
#> error 1192
CREATE TEMPORARY TABLE own (id INT);
INSERT INTO own SELECT id FROM t;
#> affected 1
DROP TEMPORARY TABLE own;

-- READ keeps writers out, and readers pass a writer that waits.
-- @connection b
UPDATE t SET v = 3;
#> blocks
-- @connection c
SELECT * FROM t;
#> id: int, v: int
#> | 1 | 1 |
LOCK TABLES other READ;
-- @connection a
SELECT * FROM t;
#> id: int, v: int
#> | 1 | 1 |
COMMIT;
UNLOCK TABLES;
#> b resumes: affected 1
LOCK TABLES other READ;
UNLOCK TABLES;
-- @connection c
UNLOCK TABLES;

-- READ waits for a transaction that has written, but not for one that has only read.
-- @connection b
BEGIN;
SELECT * FROM t;
#> id: int, v: int
#> | 1 | 3 |
-- @connection c
BEGIN;
INSERT INTO t VALUES (2, 2);
#> affected 1
-- @connection a
LOCK TABLES t READ;
#> blocks
-- @connection c
COMMIT;
#> a resumes: ok
-- @connection b
DELETE FROM t WHERE id = 2;
#> blocks
-- @connection a
UNLOCK TABLES;
#> b resumes: affected 1

-- WRITE waits for everyone and keeps everyone out, but lets the session change the table.
LOCK TABLES t WRITE;
#> blocks
-- @connection b
COMMIT;
#> a resumes: ok
SELECT * FROM t;
#> blocks
-- @connection a
ALTER TABLE t DISABLE KEYS;
TRUNCATE TABLE t;
ALTER TABLE t ADD x INT DEFAULT 7;
INSERT INTO t (id, v) VALUES (4, 4);
#> affected 1
ALTER TABLE t ENABLE KEYS;
BEGIN;
#> b resumes: id: int, v: int, x: int
#> | 4 | 4 | 7 |
ROLLBACK;

-- Locking commits. Unlocking commits only if tables were locked.
SET autocommit = 0;
INSERT INTO other VALUES (1);
#> affected 1
LOCK TABLES other WRITE;
INSERT INTO other VALUES (2);
#> affected 1
ROLLBACK;
INSERT INTO other VALUES (3);
#> affected 1
UNLOCK TABLES;
INSERT INTO other VALUES (4);
#> affected 1
UNLOCK TABLES;
ROLLBACK;
SET autocommit = 1;
SELECT * FROM other ORDER BY id;
#> id: int
#> | 1 |
#> | 3 |

-- The lock follows a renamed table, and ends with the last table.
LOCK TABLES other WRITE;
RENAME TABLE other TO renamed;
SELECT COUNT(*) FROM renamed;
#> COUNT(*): bigint
#> | 2 |
DROP TABLE renamed;
SELECT * FROM t;
#> id: int, v: int, x: int
#> | 4 | 4 | 7 |

-- Foreign keys reach further than the tables that are named.
CREATE TABLE child (id INT PRIMARY KEY, FOREIGN KEY (id) REFERENCES t (id) ON DELETE CASCADE);
LOCK TABLES child WRITE;
INSERT INTO child VALUES (4);
#> affected 1
SELECT * FROM t;
#> error 1100
LOCK TABLES child READ;
-- @connection b
DELETE FROM t;
#> blocks
-- @connection a
SELECT * FROM child;
#> id: int
#> | 4 |
UNLOCK TABLES;
#> b resumes: affected 1

LOCK TABLES t WRITE;
-- @connection b
SET lock_wait_timeout = 1;
-- @times out
LOCK TABLES u WRITE, t READ;
#> error 1205
-- @connection a
UNLOCK TABLES;
SELECT * FROM u;
#> id: int
#> | 1 |

-- A chained transaction unlocks, as BEGIN does.
SET autocommit = 0;
LOCK TABLES t WRITE;
INSERT INTO t (id) VALUES (5);
#> affected 1
COMMIT AND CHAIN;
SELECT COUNT(*) FROM u;
#> COUNT(*): bigint
#> | 1 |
LOCK TABLES t WRITE;
INSERT INTO t (id) VALUES (6);
#> affected 1
ROLLBACK AND CHAIN;
SELECT t.id FROM t, u;
#> id: int
#> | 5 |

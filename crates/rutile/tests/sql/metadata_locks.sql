-- A schema change waits for the transactions that have used its table.

CREATE TABLE t (id INT PRIMARY KEY, v INT);
CREATE TABLE other (id INT);
INSERT INTO t VALUES (1, 1);
#> affected 1
BEGIN;
SELECT * FROM t;
#> id: int, v: int
#> | 1 | 1 |
-- @connection b
DROP TABLE other;
ALTER TABLE t ADD w INT DEFAULT 5;
#> blocks
-- @connection a
SELECT * FROM t;
#> id: int, v: int
#> | 1 | 1 |
COMMIT;
#> b resumes: ok
SELECT * FROM t;
#> id: int, v: int, w: int
#> | 1 | 1 | 5 |

-- Newcomers queue behind it, and then see the new definition.
BEGIN;
UPDATE t SET v = 3 WHERE id = 1;
#> affected 1
-- @connection b
RENAME TABLE t TO renamed;
#> blocks
-- @connection c
SELECT * FROM t;
#> blocks
-- @connection a
COMMIT;
#> b resumes: ok
#> c resumes: error 1146
RENAME TABLE renamed TO t;
BEGIN;
INSERT INTO t VALUES (3, 3, 3);
#> affected 1
-- @connection b
CREATE UNIQUE INDEX v ON t (v);
#> blocks
-- @connection a
COMMIT;
#> b resumes: error 1062
BEGIN;
DELETE FROM t WHERE id = 3;
#> affected 1
-- @connection b
CREATE UNIQUE INDEX v ON t (v);
#> blocks
-- @connection a
COMMIT;
#> b resumes: ok
SELECT id FROM t WHERE v = 3;
#> id: int
#> | 1 |
BEGIN;
SELECT COUNT(*) FROM t;
#> COUNT(*): bigint
#> | 1 |
-- @connection b
TRUNCATE t;
#> blocks
-- @connection c
INSERT INTO t VALUES (9, 9, 9);
#> blocks
-- @connection a
COMMIT;
#> b resumes: ok
#> c resumes: affected 1
SELECT * FROM t;
#> id: int, v: int, w: int
#> | 9 | 9 | 9 |

SET autocommit = 0;
SELECT COUNT(*) FROM t;
#> COUNT(*): bigint
#> | 1 |
-- @connection b
SET lock_wait_timeout = 1;
-- @times out
DROP TABLE t;
#> error 1205
SET lock_wait_timeout = DEFAULT;
SELECT COUNT(*) FROM t;
#> COUNT(*): bigint
#> | 1 |
DROP TABLE t;
#> blocks
-- @connection a
SET autocommit = 1;
#> b resumes: ok

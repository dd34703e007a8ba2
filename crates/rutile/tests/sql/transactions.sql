-- Where transactions begin and end, and savepoints.

CREATE TABLE t (id INT PRIMARY KEY, v INT, UNIQUE (v));
BEGIN;
INSERT INTO t VALUES (1, 1);
#> affected 1
INSERT INTO t VALUES (2, 2), (3, 1);
#> error 1062
SELECT * FROM t;
#> id: int, v: int
#> | 1 | 1 |
ROLLBACK;
SELECT * FROM t;
#> id: int, v: int

START TRANSACTION;
INSERT INTO t VALUES (1, 1);
#> affected 1
SAVEPOINT a;
UPDATE t SET v = 2;
#> affected 1
SAVEPOINT b;
DELETE FROM t;
#> affected 1
INSERT INTO t VALUES (2, 2);
#> affected 1
ROLLBACK TO B;
SELECT * FROM t WHERE v = 2;
#> id: int, v: int
#> | 1 | 2 |
ROLLBACK TO SAVEPOINT a;
ROLLBACK TO b;
#> error 1305
SELECT * FROM t WHERE v = 1;
#> id: int, v: int
#> | 1 | 1 |
INSERT INTO t VALUES (2, 2);
#> affected 1
ROLLBACK TO a;
INSERT INTO t VALUES (3, 2);
#> affected 1
SAVEPOINT a;
SAVEPOINT c;
INSERT INTO t VALUES (4, 4);
#> affected 1
UPDATE t SET v = 7;
#> error 1062
ROLLBACK TO a;
RELEASE SAVEPOINT a;
ROLLBACK TO a;
#> error 1305
COMMIT;
ROLLBACK TO c;
#> error 1305
SAVEPOINT outside;
ROLLBACK TO outside;
#> error 1305
SELECT * FROM t;
#> id: int, v: int
#> | 1 | 1 |
#> | 3 | 2 |

-- BEGIN, a schema change (even one that fails) and turning autocommit on all commit.
BEGIN;
INSERT INTO t VALUES (10, 10);
#> affected 1
BEGIN;
INSERT INTO t VALUES (11, 11);
#> affected 1
CREATE TABLE t (a INT);
#> error 1050
ROLLBACK;
SET autocommit = 0;
INSERT INTO t VALUES (12, 12);
#> affected 1
ROLLBACK;
SAVEPOINT first;
INSERT INTO t VALUES (13, 13);
#> affected 1
ROLLBACK TO first;
INSERT INTO t VALUES (14, 14);
#> affected 1
SET autocommit = 1;
ROLLBACK;
BEGIN;
INSERT INTO t VALUES (15, 15);
#> affected 1
SET autocommit = 1;
ROLLBACK AND CHAIN;
INSERT INTO t VALUES (16, 16);
#> affected 1
COMMIT AND CHAIN;
INSERT INTO t VALUES (17, 17);
#> affected 1
ROLLBACK;
SELECT id FROM t;
#> id: int
#> | 1 |
#> | 10 |
#> | 11 |
#> | 14 |
#> | 16 |
#> | 3 |

START TRANSACTION READ ONLY;
DELETE FROM t;
#> error 1792
SELECT id FROM t WHERE id = 1 FOR UPDATE;
#> error 1792
SELECT id FROM t WHERE id = 1 FOR SHARE;
#> id: int
#> | 1 |
SET TRANSACTION ISOLATION LEVEL SERIALIZABLE;
#> error 1568
CREATE TABLE u (a INT);
COMMIT;
SET TRANSACTION READ ONLY;
BEGIN;
DELETE FROM t;
#> error 1792
COMMIT;
DELETE FROM t WHERE id = 16;
#> affected 1
SET SESSION TRANSACTION READ ONLY;
DELETE FROM t;
#> error 1792
DROP TABLE t;
#> error 1792
START TRANSACTION READ WRITE;
DELETE FROM t;
#> affected 5
COMMIT;

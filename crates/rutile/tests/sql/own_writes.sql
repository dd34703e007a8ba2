-- The subqueries of an assignment read a written table as it was before the statement.

CREATE TABLE t (id INT PRIMARY KEY, n INT, m INT);
INSERT INTO t VALUES (1, 1, 0), (2, 2, 0), (3, 3, 0), (4, 4, 0);
#> affected 4
UPDATE t SET n = (SELECT SUM(n) FROM (SELECT * FROM t) old WHERE old.id <= t.id);
#> affected 3
SELECT * FROM t ORDER BY id;
#> id: int, n: int, m: int
#> | 1 | 1 | 0 |
#> | 2 | 3 | 0 |
#> | 3 | 6 | 0 |
#> | 4 | 10 | 0 |
WITH old AS (SELECT * FROM t) UPDATE t SET n = (SELECT n FROM old WHERE old.id = t.id - 1);
#> affected 4
SELECT * FROM t ORDER BY id;
#> id: int, n: int, m: int
#> | 1 | NULL | 0 |
#> | 2 | 1 | 0 |
#> | 3 | 3 | 0 |
#> | 4 | 6 | 0 |
UPDATE t SET n = IF(id > 2, 50, (SELECT MAX(n) FROM (SELECT n FROM t) old)) ORDER BY id LIMIT 3;
#> affected 3
SELECT * FROM t ORDER BY id;
#> id: int, n: int, m: int
#> | 1 | 6 | 0 |
#> | 2 | 6 | 0 |
#> | 3 | 50 | 0 |
#> | 4 | 6 | 0 |
UPDATE t SET m = id, n = m + (SELECT SUM(m) FROM (SELECT * FROM t) old WHERE old.id < t.id);
#> affected 4
SELECT * FROM t ORDER BY id;
#> id: int, n: int, m: int
#> | 1 | NULL | 1 |
#> | 2 | 2 | 2 |
#> | 3 | 3 | 3 |
#> | 4 | 4 | 4 |
UPDATE t SET n = IF(id > 9, (SELECT n FROM (SELECT * FROM t) old), 0);
#> affected 4

CREATE TABLE u (id INT PRIMARY KEY, n INT);
INSERT INTO u VALUES (1, 0), (2, 0);
#> affected 2
UPDATE t JOIN u USING (id)
SET t.m = 100, u.n = (SELECT SUM(m) FROM (SELECT * FROM t) old WHERE old.id <= u.id);
#> affected 4
SELECT * FROM u ORDER BY id;
#> id: int, n: int
#> | 1 | 1 |
#> | 2 | 3 |

-- @rutile
UPDATE t SET m = 1, n = (SELECT COUNT(*) FROM (SELECT * FROM t) old WHERE old.m = t.m);
#> error 1235
-- @rutile
INSERT INTO u VALUES (1, 1)
ON DUPLICATE KEY UPDATE n = (SELECT SUM(n) FROM (SELECT * FROM u) old WHERE old.id > u.id);
#> error 1235
CREATE VIEW doubled AS SELECT id, n, n * 2 AS twice FROM u;
-- @rutile
UPDATE doubled SET n = 5, id = twice WHERE id = 1;
#> error 1235
